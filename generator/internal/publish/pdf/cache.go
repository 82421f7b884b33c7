package pdf

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"

	"urok/generator/internal/base/cache"
)

// revision is raised whenever this package's Go code makes another PDF of the same document.
const revision = 1

// bookCache keeps printed books by what is known before printing. An entry is a header on one line, and then the PDF.
type bookCache struct {
	store   *cache.Cache
	browser string
}

type header struct {
	Files map[string]string // the digest of each file that the browser asked for, or "" if there was none
	Pages int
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

func (c bookCache) key(doc Document) cache.Key {
	settings := fmt.Sprintf("%d %x %q %x %q", revision, ownDigest(), doc.Site, doc.Holds, c.browser)
	// Asking a browser for its version would mean starting it.
	if program, err := os.Stat(c.browser); err == nil {
		settings += fmt.Sprint(program.Size(), program.ModTime().Unix())
	}
	return cache.KeyOf("book", settings, string(doc.HTML))
}

func (c bookCache) get(doc Document) (Result, bool) {
	entry, found := c.store.Get(c.key(doc))
	line, pdf, _ := strings.Cut(entry, "\n")
	var h header
	if !found || json.Unmarshal([]byte(line), &h) != nil {
		return Result{}, false
	}
	for name, was := range h.Files {
		if digest(doc.Files(name)) != was {
			return Result{}, false
		}
	}
	return Result{PDF: []byte(pdf), Pages: h.Pages, Unchanged: true}, true
}

func (c bookCache) put(doc Document, files map[string]string, result Result) {
	line, _ := json.Marshal(header{files, result.Pages}) // strings and numbers cannot fail
	c.store.Put(c.key(doc), string(line)+"\n"+string(result.PDF))
}
