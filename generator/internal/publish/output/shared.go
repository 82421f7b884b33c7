package output

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"urok/generator/internal/base/portable"
)

// CheckShared is [Check] for a few files of fixed names, which remove nothing and so may stand among anyone's.
func CheckShared(dir, contentDir string) error {
	dir = filepath.Clean(dir)
	if isInside(dir, contentDir) {
		return overlap(dir, contentDir)
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("the output folder %s is a file; move it away, or choose another folder with --out", dir)
	}
	return nil
}

// RevisePages passes each HTML file that urok wrote in dir through revise, and replaces those that change.
func RevisePages(dir string, revise func(page []byte) []byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return cannot("open", dir, err)
	}
	defer root.Close()
	names, err := readManifest(root)
	if err != nil {
		return cannot("read", filepath.Join(dir, manifestName), err)
	}
	for _, name := range names {
		if info, err := root.Lstat(name); err != nil || !portable.IsFile(info.Mode()) || path.Ext(name) != ".html" {
			continue
		}
		page, err := root.ReadFile(name)
		if revised := revise(page); err == nil && !bytes.Equal(revised, page) {
			_, err = file{root: root, path: name, content: ContentOf(revised)}.update()
		}
		if err != nil {
			return cannot("update", filepath.Join(dir, name), err)
		}
	}
	return nil
}
