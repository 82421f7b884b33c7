package preview

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/content"
	"urok/generator/internal/publish/theme"
)

const (
	contentDir = "content"
	maxLinks   = 40 // in one path, which ends a loop of them
)

// fileScan is the state of all that a site is made from. Its paths are absolute and lead through no symbolic
// link, like those of events.
type fileScan struct {
	root string
	// files also has folders, links, the steps of each link's way, and nil for a step that is missing.
	files map[string]fs.FileInfo
	// folders hold the files. Those of which every entry counts are true.
	folders map[string]bool
}

func scanCourse(root string) *fileScan {
	s := &fileScan{root: root, files: map[string]fs.FileInfo{}, folders: map[string]bool{}}
	s.trace(root, contentDir, 0)
	s.trace(root, theme.Dir, 0)
	return s
}

// trace goes along a relative path step by step, as a change to any step changes where it leads.
func (s *fileScan) trace(dir, relative string, links int) {
	step, rest, _ := strings.Cut(relative, string(filepath.Separator))
	name := filepath.Join(dir, step)
	if inside, err := filepath.Rel(s.root, name); err != nil || !filepath.IsLocal(inside) {
		return
	}
	if _, known := s.folders[dir]; !known {
		s.folders[dir] = false
	}
	info, err := os.Lstat(name)
	s.files[name] = info
	switch {
	case err != nil:
	case info.Mode()&fs.ModeSymlink != 0:
		if target, err := os.Readlink(name); err == nil && links < maxLinks && !filepath.IsAbs(target) {
			s.trace(dir, target+string(filepath.Separator)+rest, links+1)
		}
	case info.IsDir() && rest != "":
		s.trace(name, rest, links)
	case info.IsDir():
		s.list(name)
	}
}

func (s *fileScan) list(dir string) {
	if s.folders[dir] {
		return
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return // loading the course reports it
	}
	s.folders[dir] = true
	for _, entry := range entries {
		if !content.Ignored(entry.Name()) {
			s.trace(dir, entry.Name(), 0)
		}
	}
}

// concerns reports whether a file of this name, new or known, bears on the site.
func (s *fileScan) concerns(name string) bool {
	_, known := s.files[name]
	return known || s.folders[filepath.Dir(name)] && !content.Ignored(filepath.Base(name))
}

func (s *fileScan) equal(other *fileScan) bool {
	return maps.EqualFunc(s.files, other.files, unchanged)
}

// unchanged leaves out a folder's time, which an editor's temporary files move.
func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Mode() == b.Mode() && (a.IsDir() || a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()))
}

// sameFolders also tells a folder from a new one of its name.
func (s *fileScan) sameFolders(other *fileScan) bool {
	for dir := range s.folders {
		if dir != s.root && !os.SameFile(s.files[dir], other.files[dir]) {
			return false
		}
	}
	return maps.Equal(s.folders, other.folders)
}

// halfWritten reports whether a file has just gone or become empty, as it does in the middle of a save.
func (s *fileScan) halfWritten(before *fileScan) bool {
	for name, was := range before.files {
		if was != nil && s.files[name] == nil {
			return true
		}
	}
	for name, info := range s.files {
		if info != nil && portable.IsFile(info.Mode()) && info.Size() == 0 && !unchanged(info, before.files[name]) {
			return true
		}
	}
	return false
}

// media sums up the files that can change a page's look without changing its HTML, such as images.
func (s *fileScan) media() string {
	sources := []string{".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".bib", ".lock"}
	var sum uint64
	for name, info := range s.files {
		isSource := content.HasLessonExtension(name) || slices.Contains(sources, strings.ToLower(filepath.Ext(name)))
		if info != nil && !info.IsDir() && !isSource {
			hash := fnv.New64a()
			fmt.Fprint(hash, name, stamp(info))
			sum += hash.Sum64()
		}
	}
	return fmt.Sprintf("%x", sum)
}

func stamp(info fs.FileInfo) string {
	return fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())
}
