package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	top := t.TempDir()
	tree{
		"course/content/ru/a.md": "", "course/" + manifestName: "",
		"pages/.nojekyll": "", "pages/.git/config": "", "pages/CNAME": "", "pages/course-zh.pdf": "",
		"built/" + manifestName: "", "built/index.html": "",
		"thesis/draft.tex": "",
	}.create(t, top)
	symlink(t, "course/content/ru", filepath.Join(top, "link"))
	t.Chdir(top)
	defer func() { sameFile = os.SameFile }()
	for dir, want := range map[string]string{
		"missing/public":          "",
		"course/content-site":     "",
		"pages":                   "",
		"built":                   "",
		"thesis":                  "such as draft.tex",
		"thesis/draft.tex":        "is a file",
		".":                       "overlaps",
		"course":                  "overlaps",
		"course/content":          "overlaps",
		"course/content/new/site": "overlaps",
		"new/../course/content":   "overlaps",
		"link/site":               "overlaps",
	} {
		for drive, same := range map[string]func(a, b fs.FileInfo) bool{
			"local": os.SameFile, "WebDAV": func(_, _ fs.FileInfo) bool { return true },
		} {
			sameFile = same
			err := Check(dir, filepath.Join(top, "course", "content"))
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: Check(%q) = %v, want %q", drive, dir, err, want)
			}
		}
	}
}
