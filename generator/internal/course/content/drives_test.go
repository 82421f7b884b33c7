package content

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"
)

// oneID is a WebDAV drive, on which every folder seems to be the same one.
type oneID struct {
	fstest.MapFS
	folder fs.FileInfo
}

func (d oneID) Stat(name string) (fs.FileInfo, error) {
	info, err := d.MapFS.Stat(name)
	if err == nil && info.IsDir() {
		return d.folder, nil
	}
	return info, err
}

func TestDrivesOfWindows(t *testing.T) {
	folder, err := os.Stat(t.TempDir())
	must(t, err)
	for name, drive := range map[string]fs.FS{
		"OneDrive": fstest.MapFS{
			"content/ru/part":      {Mode: fs.ModeDir | fs.ModeIrregular},
			"content/ru/part/a.md": {Mode: fs.ModeIrregular},
		},
		"WebDAV": oneID{fstest.MapFS{"content/ru/part/a.md": {}}, folder},
	} {
		c, problems := Load(drive, false)
		if got := outline(c); len(problems) > 0 || got != "part/=0 part/a=1" {
			t.Errorf("%s: got %s, and %v", name, got, problems)
		}
	}
}
