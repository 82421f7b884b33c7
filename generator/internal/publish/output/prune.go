package output

import (
	"errors"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/portable"
)

// prune removes files of earlier builds, and the folders that they leave empty.
func (f *Folder) prune(paths []string) error {
	for _, path := range paths {
		// urok makes no symlinks, so what lies behind one is not its own.
		var folders []string
		reachable := true
		for folder := range foldersOf(path) {
			if info, err := f.root.Lstat(folder); err != nil || !info.IsDir() {
				reachable = false
				break
			}
			folders = append(folders, folder)
		}
		if reachable {
			if err := f.removeFile(path); err != nil {
				return cannot("remove", f.name(path), err)
			}
		}
		for _, folder := range slices.Backward(folders) {
			if f.root.Remove(folder) != nil {
				break // it is not empty
			}
		}
	}
	return nil
}

// removeFile leaves alone a folder or link that has taken the file's place.
func (f *Folder) removeFile(path string) error {
	if info, err := f.root.Lstat(path); err == nil && portable.IsFile(info.Mode()) {
		err := portable.Retry(func() error { return f.root.Remove(path) })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		f.removed++
	}
	return nil
}

// foldersOf yields a and a/b for a/b/c.
func foldersOf(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, c := range path {
			if c == '/' && !yield(path[:i]) {
				return
			}
		}
	}
}

// A layout is the names that a build needs, as a file system that ignores case sees them.
type layout struct {
	files   map[string]bool
	folders map[string]string // to the build's own spelling
}

func newLayout(paths []string) layout {
	l := layout{files: map[string]bool{}, folders: map[string]string{}}
	for _, path := range paths {
		l.files[fold(path)] = true
		for folder := range foldersOf(path) {
			l.folders[fold(folder)] = folder
		}
	}
	return l
}

// clashesWith reports whether a stale file has to go before the build writes: it stands where a folder
// will, or its folder where a file will, or one of its names differs from a new one only by case.
func (l layout) clashesWith(stale string) bool {
	if l.files[fold(stale)] || l.folders[fold(stale)] != "" {
		return true
	}
	for folder := range foldersOf(stale) {
		if spelling, ok := l.folders[fold(folder)]; l.files[fold(folder)] || ok && spelling != folder {
			return true
		}
	}
	return false
}

// fold maps together the names that macOS or Windows takes for one.
func fold(path string) string { return strings.ToLower(norm.NFC.String(path)) }
