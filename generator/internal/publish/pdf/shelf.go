package pdf

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"urok/generator/internal/publish/output"
)

const (
	// revision is raised whenever this package's Go code makes another PDF of the same document.
	revision = 1

	// The shelf drops the books that were used longest ago once it has more than both of these.
	shelfBytes = 48 << 20
	shelfBooks = 4
)

// shelf is the cache of printed books. Each is a file named by what is known before printing, which holds a label
// on one line and then the PDF. Any fault of the shelf only means that a book is printed again.
type shelf struct {
	dir     string // "" for none
	browser string
}

type label struct {
	Files  map[string]string // the digest of each file that the browser asked for, or "" if there was none
	Digest string            // of the PDF
	Pages  int
}

func digest(data []byte, err error) string {
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// watchFiles returns the same document, and a function that lists the files that have been read from it.
func (doc Document) watchFiles() (watched Document, used func() map[string]string) {
	var mu sync.Mutex
	digests := map[string]string{}
	watched = doc
	watched.Files = func(name string) ([]byte, error) {
		data, err := doc.Files(name)
		mu.Lock()
		defer mu.Unlock()
		digests[name] = digest(data, err)
		return data, err
	}
	return watched, func() map[string]string {
		mu.Lock()
		defer mu.Unlock()
		return maps.Clone(digests)
	}
}

// ownDigest covers the scripts, styles and fonts that this package adds to every book.
var ownDigest = sync.OnceValue(func() []byte {
	hash := sha256.New()
	_ = fs.WalkDir(ownFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := ownFiles.ReadFile(name) // a folder has none
		hash.Write(data)
		return nil
	})
	return hash.Sum(nil)
})

func (s shelf) path(doc Document) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%d %x %q %x %q\n", revision, ownDigest(), doc.Site, doc.Holds, s.browser)
	// Asking a browser for its version would mean starting it.
	if program, err := os.Stat(s.browser); err == nil {
		fmt.Fprintln(hash, program.Size(), program.ModTime().Unix())
	}
	hash.Write(doc.HTML)
	return filepath.Join(s.dir, fmt.Sprintf("%x", hash.Sum(nil)))
}

func (s shelf) take(doc Document) (Result, bool) {
	if s.dir == "" {
		return Result{}, false
	}
	path := s.path(doc)
	data, err := os.ReadFile(path)
	line, pdf, _ := bytes.Cut(data, []byte("\n"))
	var l label
	if err != nil || json.Unmarshal(line, &l) != nil || l.Digest != digest(pdf, nil) {
		return Result{}, false
	}
	for name, was := range l.Files {
		if digest(doc.Files(name)) != was {
			return Result{}, false
		}
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return Result{PDF: pdf, Pages: l.Pages, Unchanged: true}, true
}

func (s shelf) put(doc Document, files map[string]string, result Result) {
	if s.dir == "" {
		return
	}
	line, _ := json.Marshal(label{files, digest(result.PDF, nil), result.Pages}) // strings and numbers cannot fail
	_ = output.WriteFile(s.path(doc), slices.Concat(line, []byte("\n"), result.PDF))
	s.trim(shelfBytes)
}

func (s shelf) trim(limit int64) {
	entries, _ := os.ReadDir(s.dir)
	var books []fs.FileInfo
	for _, entry := range entries {
		// Other names are not the shelf's own.
		if info, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size {
			books = append(books, info)
		}
	}
	slices.SortFunc(books, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, book := range books {
		if limit -= book.Size(); limit < 0 && i >= shelfBooks {
			_ = os.Remove(filepath.Join(s.dir, book.Name()))
		}
	}
}
