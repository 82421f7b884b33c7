package rebuild

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"sync"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/portable"
)

// A query is one thing that a build has asked of the course's files.
type query struct {
	Name string
	// Opened is set if it read the content of a file or the entries of a folder, rather than ask what is there.
	Opened bool
}

// answer sums up all that the query can have told. It goes by content, never by a file's time.
func (q query) answer(fsys fs.FS) cache.Key {
	hash := sha256.New()
	target, err := fs.ReadLink(fsys, q.Name)
	fmt.Fprintf(hash, "%q %v\n", target, err)
	info, err := fs.Stat(fsys, q.Name)
	switch {
	case err != nil:
	case info.IsDir() && q.Opened:
		var entries []fs.DirEntry
		entries, err = fs.ReadDir(fsys, q.Name)
		for _, entry := range entries {
			fmt.Fprintf(hash, "%q %v\n", entry.Name(), entry.Type())
		}
	case info.IsDir():
		fmt.Fprintln(hash, "folder")
	default:
		fmt.Fprintln(hash, info.Mode().Type(), info.Size())
		if q.Opened && portable.IsFile(info.Mode()) { // opening a named pipe would wait for ever
			err = copyFrom(hash, func() (io.ReadCloser, error) { return fsys.Open(q.Name) })
		}
	}
	fmt.Fprint(hash, err)
	return cache.Key(hash.Sum(nil))
}

func copyFrom(w io.Writer, open func() (io.ReadCloser, error)) error {
	file, err := open()
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// inputs are the answers that a build got.
type inputs map[query]cache.Key

func (in inputs) hold(fsys fs.FS) bool {
	for q, answer := range in {
		if q.answer(fsys) != answer {
			return false
		}
	}
	return true
}

// watchedFS notes each query, and its answer from just before. A build reads a course only through an fs.FS, so no
// kind of input, such as a data file, an included file or a picture, needs to be known here.
type watchedFS struct {
	fsys fs.FS

	mu   sync.Mutex
	seen inputs
}

func (w *watchedFS) note(q query) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, seen := w.seen[q]; !seen {
		w.seen[q] = q.answer(w.fsys)
	}
}

func (w *watchedFS) inputs() inputs {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.seen)
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.note(query{name, true})
	return w.fsys.Open(name)
}

func (w *watchedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	w.note(query{name, true})
	entries, err := fs.ReadDir(w.fsys, name)
	for i, entry := range entries {
		entries[i] = watchedEntry{entry, w, path.Join(name, entry.Name())}
	}
	return entries, err
}

func (w *watchedFS) Stat(name string) (fs.FileInfo, error) {
	w.note(query{Name: name})
	return fs.Stat(w.fsys, name)
}

func (w *watchedFS) Lstat(name string) (fs.FileInfo, error) {
	w.note(query{Name: name})
	return fs.Lstat(w.fsys, name)
}

func (w *watchedFS) ReadLink(name string) (string, error) {
	w.note(query{Name: name})
	return fs.ReadLink(w.fsys, name)
}

// watchedEntry notes that a file's size was asked for.
type watchedEntry struct {
	fs.DirEntry
	watcher *watchedFS
	path    string
}

func (e watchedEntry) Info() (fs.FileInfo, error) {
	e.watcher.note(query{Name: e.path})
	return e.DirEntry.Info()
}
