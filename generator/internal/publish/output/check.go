package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Check refuses an output folder in which a build could destroy someone's work: one that overlaps
// contentDir, or one that urok has not written to before and that holds other files. It changes nothing.
func Check(dir, contentDir string) error {
	dir = filepath.Clean(dir)
	if err := CheckApart(dir, contentDir); err != nil {
		return err
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return cannot("open", dir, err)
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return cannot("read", dir, err)
	}
	// Looked for after the listing, since a build that runs meanwhile writes it before all else.
	if hasManifest(root) {
		return nil
	}
	for _, entry := range entries {
		if !mayPrecedeBuild(entry.Name()) {
			return fmt.Errorf("the output folder %s holds files that urok did not write, such as %s; "+
				"move them away, or choose another folder with --out", dir, entry.Name())
		}
	}
	return nil
}

// CheckApart is [Check] for a folder that the author may keep files in too.
func CheckApart(dir, contentDir string) error {
	if dir = filepath.Clean(dir); isInside(contentDir, dir) {
		return overlap(dir, contentDir)
	}
	return CheckShared(dir, contentDir)
}

func overlap(dir, contentDir string) error {
	return fmt.Errorf("the output folder %s overlaps the lessons in %s; choose a folder apart from them with --out", dir,
		contentDir)
}

func mayPrecedeBuild(name string) bool {
	return strings.HasPrefix(name, ".") || name == "CNAME" || printName.MatchString(name)
}

// printName matches what "urok pdf" calls its files.
var printName = regexp.MustCompile(`^(course|handout|slides)-.*\.pdf$`)

// sameFile is a variable for the test of a drive that gives all files one id.
var sameFile = os.SameFile

// isInside reports whether inner, which need not exist, is outer or lies under it.
func isInside(inner, outer string) bool {
	outerInfo, err := os.Stat(outer)
	if err != nil {
		return false
	}
	outer = nearestExisting(outer)
	hasOuterID := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && sameFile(info, outerInfo)
	}
	// Ids are not fooled by case or by mounts, as names are. But on a WebDAV drive all files have the same.
	idsDiffer := !hasOuterID(filepath.Dir(outer))
	for path := nearestExisting(inner); ; path = filepath.Dir(path) {
		if hasOuterID(path) && (idsDiffer || fold(path) == fold(outer)) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// nearestExisting returns as much of path as exists, absolute and without symlinks.
func nearestExisting(path string) string {
	if !filepath.IsAbs(path) {
		// The shell's name for the working folder may hold symlinks, which ".." does not retrace.
		if working, err := os.Getwd(); err == nil {
			path = filepath.Join(nearestExisting(working), path)
		}
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	return path
}
