package linked

import (
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

// countingFS counts how often its CSV files are opened.
type countingFS struct {
	fstest.MapFS
	opened *atomic.Int32
}

func (c countingFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".csv") {
		c.opened.Add(1)
	}
	return c.MapFS.Open(name)
}

// A copy for each directive would take ten times the memory.
func TestDirectivesShareADataFile(t *testing.T) {
	lesson := &fstest.MapFile{Data: []byte(strings.Repeat("<<plot data=d.csv x=x y=y>>\n\n", 10))}
	files := countingFS{fstest.MapFS{
		"content/ru/a.md": lesson, "content/zh/a.md": lesson, "content/data/d.csv": {Data: []byte("x,y\n1,2\n2,5\n")},
	}, new(atomic.Int32)}
	c := load(t, newLoader(t), files, Options{})
	if figures, opened := c.Counts().Figures, files.opened.Load(); figures != 20 || opened != 1 {
		t.Errorf("%d figures opened their file %d times", figures, opened)
	}
}
