package output

import (
	"fmt"
	"path/filepath"
	"slices"
)

// CheckUnpublished refuses a path for a file that readers must not get, if it lies in a site that urok has built, or in
// one of the folders that a site is made from or written to.
func CheckUnpublished(path string, folders ...string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	exposed := slices.ContainsFunc(folders, func(folder string) bool {
		own, _ := filepath.Abs(folder) // it worked above
		return isInside(path, folder) || slices.Contains(foldersAbove(absolute), own)
	})
	if exposed || slices.ContainsFunc(foldersAbove(nearestExisting(path)), IsOurs) || IsOurs(nearestExisting(path)) {
		return fmt.Errorf("%s could be published with the site; choose a place apart from it and from the lessons", path)
	}
	return nil
}

func foldersAbove(path string) (folders []string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		folders = append(folders, filepath.Dir(path))
	}
	return folders
}
