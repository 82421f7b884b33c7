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
	if exposed || SiteAround(path) != "" {
		return fmt.Errorf("%s could be published with the site; choose a place apart from it and from the lessons", path)
	}
	return nil
}

// SiteAround is the folder at or above a path that urok has built into, or "".
func SiteAround(path string) string {
	path = nearestExisting(path)
	for _, folder := range append([]string{path}, foldersAbove(path)...) {
		if IsOurs(folder) {
			return folder
		}
	}
	return ""
}

func foldersAbove(path string) (folders []string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		folders = append(folders, filepath.Dir(path))
	}
	return folders
}
