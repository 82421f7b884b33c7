package linked

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/course"
	"urok/generator/internal/dataset"
	"urok/generator/internal/diag"
)

// dataFiles reads each of a course's data files once, however many directives name it.
type dataFiles struct {
	course *Course
	mu     sync.Mutex
	reads  map[string]func() ([]byte, error)
}

func (c *Course) dataFiles() *dataFiles {
	return &dataFiles{course: c, reads: map[string]func() ([]byte, error){}}
}

// reader looks for a file beside the lesson, then in content/data, then beside the lesson's twin.
func (d *dataFiles) reader(t *Text) func(name string) (string, []byte, error) {
	return func(name string) (string, []byte, error) {
		name = norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
		beside := path.Join(string(t.Lang), t.dir, name)
		if path.IsAbs(name) || !fs.ValidPath(beside) {
			return "", nil, fmt.Errorf("%q is outside the course's content folder; put the file beside the lesson or in content/data", name)
		}
		asset, ok := d.course.firstAsset(beside, path.Join("data", name), path.Join(string(t.Lang.Other()), t.dir, name), name)
		if !ok {
			return "", nil, d.notFound(name)
		}
		d.mu.Lock()
		if d.reads[asset.File] == nil {
			d.reads[asset.File] = sync.OnceValues(func() ([]byte, error) { return ReadData(d.course.FS.Open(asset.File)) })
		}
		read := d.reads[asset.File]
		d.mu.Unlock()
		raw, err := read()
		return asset.File, raw, err
	}
}

func (d *dataFiles) notFound(name string) error {
	message := fmt.Sprintf("there is no file %q beside the lesson or in content/data", name)
	var known []string
	for _, asset := range d.course.Assets {
		if base := path.Base(asset.Path); base != path.Base(name) && strings.EqualFold(path.Ext(base), ".csv") {
			known = append(known, base)
		}
	}
	if suggestion := diag.DidYouMean(path.Base(name), known); suggestion != "" {
		message += "; " + suggestion
	}
	return errors.New(message)
}

// ReadData reads and closes a data file that was just opened. It stops just past the size limit,
// which is enough for the CSV reader to refuse the file.
func ReadData(file fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, dataset.MaxBytes+1))
}

func (c *Course) firstAsset(paths ...string) (course.Asset, bool) {
	for _, p := range paths {
		if asset, ok := c.assets[p]; ok {
			return asset, true
		}
	}
	return course.Asset{}, false
}
