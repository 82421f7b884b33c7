package output

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"urok/generator/internal/base/portable"
)

const (
	fileMode   = 0o644
	folderMode = 0o755
	// Temporary files lie at the top of their root, so finding a killed build's takes one listing.
	temporaryPrefix = ".urok-tmp-"
)

// WriteFile replaces one file by rename, unless it has that content already.
func WriteFile(path string, data []byte) error {
	if info, err := os.Lstat(path); err == nil && !portable.IsFile(info.Mode()) {
		return fmt.Errorf("cannot write %s: it is a folder, a link or a device; name an ordinary file", path)
	}
	root, err := createRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer root.Close()
	removeTemporaries(root, time.Minute) // younger ones may be in use
	if _, err := (file{root: root, path: filepath.Base(path), content: ContentOf(data), durable: true}).update(); err != nil {
		return cannot("write", path, err)
	}
	return nil
}

// createRoot opens a folder, which it makes if need be.
func createRoot(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, folderMode); err != nil {
		return nil, cannot("create", dir, err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, cannot("open", dir, err)
	}
	return root, nil
}

// A file is a path with the content that it should have.
type file struct {
	root    *os.Root
	path    string
	content Content
	// durable waits for the disk. That is too slow for pages, which the next build mends anyway.
	durable bool
}

var errFolderInTheWay = errors.New("a folder of that name holds files that urok did not write; move it away")

func (f file) update() (changed bool, err error) {
	info, err := f.root.Lstat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = f.root.MkdirAll(path.Dir(f.path), folderMode)
	case err != nil:
	case info.IsDir():
		if f.root.Remove(f.path) != nil {
			err = errFolderInTheWay
		}
	case portable.IsFile(info.Mode()) && f.isCurrent(info.Size()):
		return false, nil
	}
	if err != nil {
		return false, err
	}
	// A second build that begins meanwhile takes our temporary file for a stray one.
	if err = f.replace(); errors.Is(err, fs.ErrNotExist) {
		err = f.replace()
	}
	return err == nil, err
}

// isCurrent is false after any error, which replace then meets and reports.
func (f file) isCurrent(size int64) bool {
	have, err := f.root.Open(f.path)
	if err != nil {
		return false
	}
	defer have.Close()
	want, err := f.content()
	if err != nil {
		return false
	}
	defer want.Close()
	chunk := min(size+1, 64<<10)
	a, b := make([]byte, chunk), make([]byte, chunk)
	for {
		n, errHave := io.ReadFull(have, a)
		m, errWant := io.ReadFull(want, b)
		if !bytes.Equal(a[:n], b[:m]) {
			return false
		}
		if errHave != nil || errWant != nil {
			return isEnd(errHave) && isEnd(errWant)
		}
	}
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func (f file) replace() error {
	name := temporaryPrefix + rand.Text()
	temporary, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	if err = errors.Join(f.fill(temporary), temporary.Close()); err == nil {
		err = portable.Retry(func() error { return f.root.Rename(name, f.path) })
	}
	if err != nil {
		_ = f.root.Remove(name) // or else the next build does
	}
	return err
}

func (f file) fill(temporary *os.File) error {
	content, err := f.content()
	if err != nil {
		return err
	}
	defer content.Close()
	// A web server must read the file whatever the umask. Some file systems have no modes to set.
	_ = temporary.Chmod(fileMode)
	if _, err := io.Copy(temporary, content); err != nil || !f.durable {
		return err
	}
	return temporary.Sync()
}

// removeTemporaries clears what killed writers left. One that stays does no harm, so errors are dropped.
func removeTemporaries(root *os.Root, minAge time.Duration) {
	entries, _ := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()).Abs() >= minAge {
			_ = root.Remove(entry.Name())
		}
	}
}

// cannot words a failure by the name that the user knows, rather than a temporary file's or a system call's.
func cannot(verb, name string, err error) error {
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*fs.PathError](err); ok && isOwnName(name, cause.Path) {
		err = cause.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}

func isOwnName(name, path string) bool {
	return strings.HasSuffix(name, filepath.FromSlash(path)) || strings.Contains(path, temporaryPrefix)
}
