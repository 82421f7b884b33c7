package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"urok/generator/internal/base/portable"
)

// CheckFiles refuses a build that would replace files in dir that urok did not write. A file that is blank, or that
// has what open gives for its path, holds nobody's work, and becomes urok's. CheckFiles changes nothing.
func CheckFiles(dir string, paths []string, open func(path string) (io.ReadCloser, error)) error {
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return cannot("open", dir, err)
	}
	defer root.Close()
	foreign, err := inTheWay(root, paths)
	if err == nil && len(foreign) > 0 {
		// A build that runs meanwhile lists its files before it writes them.
		foreign, err = inTheWay(root, paths)
	}
	if err != nil {
		return cannot("read", filepath.Join(dir, manifestName), err)
	}
	var names []string
	for _, path := range foreign {
		f := file{root: root, path: path, content: func() (io.ReadCloser, error) { return open(path) }}
		if !slices.Contains(paths, path) || !f.mayAdopt() {
			names = append(names, filepath.Join(dir, filepath.FromSlash(path)))
		}
	}
	const shown = 5
	switch {
	case len(names) == 0:
		return nil
	case len(names) == 1:
		return fmt.Errorf("the build would replace %s, which urok did not write; move it away or rename it", names[0])
	case len(names) > shown:
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return fmt.Errorf("the build would replace files that urok did not write: %s; move them away or rename them",
		strings.Join(names, ", "))
}

// inTheWay returns what stands in the way of paths and is not in the manifest: a file at one of them, or in the
// place of one of their folders.
func inTheWay(root *os.Root, paths []string) (found []string, err error) {
	listed, err := readManifest(root)
	spellings := map[string][]string{}
	for _, path := range listed {
		spellings[fold(path)] = append(spellings[fold(path)], path)
	}
	note := func(path string, stat func(string) (fs.FileInfo, error)) {
		if slices.Contains(spellings[fold(path)], path) {
			return
		}
		info, err := stat(path)
		// Where case does not count, an earlier build's file answers to the new spelling too.
		isSame := func(spelling string) bool {
			other, err := root.Lstat(spelling)
			return err == nil && os.SameFile(info, other)
		}
		if err == nil && !info.IsDir() && !slices.ContainsFunc(spellings[fold(path)], isSame) {
			found = append(found, path)
		}
	}
	folders := map[string]bool{}
	for _, path := range paths {
		note(path, root.Lstat)
		for folder := range foldersOf(path) {
			if !folders[folder] {
				folders[folder] = true
				note(folder, root.Stat)
			}
		}
	}
	return found, err
}

func (f file) mayAdopt() bool {
	info, err := f.root.Lstat(f.path)
	if err != nil || !portable.IsFile(info.Mode()) {
		return false
	}
	if info.Size() <= int64(len("\r\n")) {
		if content, err := f.root.ReadFile(f.path); err == nil && len(bytes.TrimSpace(content)) == 0 {
			return true
		}
	}
	return f.isCurrent(info.Size())
}

// Unlisted returns the ordinary files under dir that have an extension, in any case, and that no build wrote.
func Unlisted(dir, extension string) (names []string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil // writing the site reports what is wrong with the folder
	}
	defer root.Close()
	listed, _ := readManifest(root) // likewise
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, _ error) error {
		if path.Base(name) == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		_, isListed := slices.BinarySearch(listed, name)
		if !isListed && strings.EqualFold(path.Ext(name), extension) && portable.IsFile(entry.Type()) {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// CheckReplaceable refuses a path that the user named if a file is there that urok did not make, as isOurs tells by
// its content. An empty file is nobody's work.
func CheckReplaceable(path string, isOurs func(content []byte) bool) error {
	if info, _ := os.Lstat(path); info == nil || !portable.IsFile(info.Mode()) || info.Size() == 0 {
		return nil // WriteFile reports what else is wrong with it
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return cannot("read", path, err)
	}
	if !isOurs(content) {
		return fmt.Errorf("%s exists, and urok did not make it; remove it, or choose another name", path)
	}
	return nil
}
