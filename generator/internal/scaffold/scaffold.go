// Package scaffold starts a new course: the files under course/, copied as they are.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

//go:embed all:course
var files embed.FS

// Create writes the course into dir, which may exist and hold other files. It writes all of the course or nothing,
// and fails with fs.ErrExist where something is in the way.
func Create(dir string) error {
	// Sample lessons must not get among someone's own, even where no names clash.
	content := filepath.Join(dir, "content")
	if _, err := os.Lstat(content); err == nil {
		return fmt.Errorf("cannot create %s: %w", content, fs.ErrExist)
	}
	course, err := fs.Sub(files, "course")
	if err != nil {
		return err
	}
	return copyAll(dir, course)
}

// copyAll is like os.CopyFS, but removes what it has made if it cannot finish.
func copyAll(dir string, from fs.FS) error {
	var made journal
	err := fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err != nil {
			return err
		} else if entry.IsDir() {
			return made.folder(target)
		}
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		return made.file(target, data)
	})
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot create %s: %w", cause.Path, cause.Err)
	}
	for _, path := range slices.Backward(made) {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// A journal creates files and folders, and lists them in that order.
type journal []string

func (j *journal) folder(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	if parent := filepath.Dir(path); parent != path {
		if err := j.folder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*j = append(*j, path)
	return nil
}

func (j *journal) file(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*j = append(*j, path)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
