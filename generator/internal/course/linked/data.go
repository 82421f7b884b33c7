package linked

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/course/content"
)

// dataFiles reads and parses each of a course's data files once, however many directives name it.
type dataFiles struct {
	course *Course
	mu     sync.Mutex
	reads  map[string]func() (*dataset.File, error)
}

func (c *Course) dataFiles() *dataFiles {
	return &dataFiles{course: c, reads: map[string]func() (*dataset.File, error){}}
}

// reader looks for a file beside the lesson, then in content/data, then beside the lesson's twin.
func (d *dataFiles) reader(t *Text) func(name string) (*dataset.File, error) {
	return func(name string) (*dataset.File, error) {
		name = norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
		beside := path.Join(string(t.Lang), t.dir, name)
		if path.IsAbs(name) || !fs.ValidPath(beside) {
			return nil, fmt.Errorf(
				"%q is outside the course's content folder; put the file beside the lesson or in content/data",
				name,
			)
		}
		asset, ok := d.course.firstAsset(beside, path.Join("data", name),
			path.Join(string(t.Lang.Other()), t.dir, name), name)
		if !ok {
			return nil, d.notFound(name)
		}
		d.mu.Lock()
		if d.reads[asset.File] == nil {
			d.reads[asset.File] = sync.OnceValues(func() (*dataset.File, error) { return dataset.Load(d.course.FS, asset.File) })
		}
		read := d.reads[asset.File]
		d.mu.Unlock()
		return read()
	}
}

func (d *dataFiles) notFound(name string) error {
	message := fmt.Sprintf("there is no file %q beside the lesson or in content/data", name)
	wanted := lookalikesOf(path.Base(name))
	var known []string
	for _, asset := range d.course.Assets {
		base := path.Base(asset.Path)
		isTable := strings.EqualFold(path.Ext(base), ".csv") || strings.EqualFold(path.Ext(base), ".xlsx")
		if isTable && base != path.Base(name) && lookalikesOf(base) == wanted {
			known = append(known, base)
		}
	}
	if suggestion := diag.DidYouMean(path.Base(name), known); suggestion != "" {
		message += "; " + suggestion
	}
	return errors.New(message)
}

func (c *Course) firstAsset(paths ...string) (content.Asset, bool) {
	for _, p := range paths {
		if asset, ok := c.assets[p]; ok {
			return asset, true
		}
	}
	return content.Asset{}, false
}
