package content

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/course/yamlfile"
)

// isMetadata reports Quarto's file of front matter for a whole folder.
func isMetadata(name string) bool {
	return slices.Contains([]string{"_metadata.yml", "_metadata.yaml"}, strings.ToLower(path.Base(name)))
}

// metadataFiles are the course's files whose keys Quarto gives to all lessons in their folders.
func (l *loader) metadataFiles(files []string) []string {
	return slices.DeleteFunc(slices.Concat(files, l.pageLists(nil)), func(name string) bool {
		return !isMetadata(name) && path.Base(name) != "_quarto.yml" && path.Base(name) != "_quarto.yaml"
	})
}

// documentStart is the line of dashes that may open a file of YAML, with any comments above it.
var documentStart = regexp.MustCompile(`^(?:\s|[#%].*\n)*---.*\n`)

// readMetadata returns the marks of each folder that has a _metadata.yml, or a _quarto.yml with marks,
// by its path from content/.
func (l *loader) readMetadata(files []string) map[string]marks {
	folders := map[string]marks{}
	for _, name := range files {
		folder := path.Dir(fromContent(name))
		m, before := folders[folder], len(l.problems) // it may have a file of each spelling
		if source := l.readText(name, maxYAMLBytes); source != nil {
			for _, f := range scanFields(source.Text, len(documentStart.FindString(source.Text))).fields {
				if nearMiss(f.key) != "" {
					m.readAll(yamlfile.Parse(source, f.start, f.end, markKeys, l.report))
				}
			}
			if strings.HasPrefix(strings.TrimSpace(source.Text), "{") {
				m.readAll(yamlfile.Parse(source, 0, len(source.Text), markKeys, l.report))
			}
			if m == (marks{}) {
				l.refuseStrayMarks(new(LessonFile), source, 0)
			}
		}
		if l.failedSince(before) {
			m = unreadableMarks
		}
		if m.draft != "" {
			m.draft = "its folder is a draft by " + name
		}
		if m != (marks{}) || isMetadata(name) {
			folders[folder] = m
		}
	}
	return folders
}

// inherit hands the marks of folders down to the lessons in them, and notes the folders that are drafts.
// A folder that has no page or _metadata.yml in one language takes the other's, since its lessons are the same.
func (c *Course) inherit(entries []*Entry, metadata map[string]marks) {
	c.folders = maps.Clone(metadata) // a folder of only files and parts has no entry
	for _, entry := range entries {
		for _, lang := range c.Config.precedence() {
			own := path.Join(string(lang), entry.Path)
			m, ok := metadata[own]
			if !ok {
				m = metadata[path.Join(string(lang.Other()), entry.Path)]
			}
			m.add(c.folders[path.Dir(own)])
			if entry.Folder && folded(path.Base(own)) == "private" {
				m.add(marks{draft: `it is in a folder named "private"`})
			}
			page := entry.Lessons[lang]
			if page != nil {
				page.draft = cmp.Or(page.draft, m.draft)
				page.Draft, page.NoSolutions = page.draft != "", page.noSolutions || m.noSolutions
			} else {
				page = entry.Lessons[lang.Other()]
			}
			if page != nil {
				m.add(page.handedDown())
			}
			c.folders[own] = m
		}
	}
}

// handedDown is what a folder's page asks for the lessons in the folder. A draft of the front page asks nothing:
// "urok translate" starts one, and a course may have lessons ready before it.
func (lesson *LessonFile) handedDown() marks {
	m := lesson.cascade
	if m.draft != "" || lesson.draft != "" && lesson.Entry.Parent != nil {
		m.draft = "its folder is a draft by " + lesson.Source.Path
	}
	return m
}

// marksOf is what the course asks for some files, named from its folder: by their folders, by the lists of drafts
// and, for a lesson, by its own marks and its twin's.
func (c *Course) marksOf(files ...string) (m marks) {
	for _, file := range files {
		if lesson := c.lessons[file]; lesson != nil {
			m.add(marks{draft: lesson.draft, noSolutions: withholds(lesson)})
			continue
		}
		m.add(c.listed(file))
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			folder, ok := c.folders[fromContent(dir)]
			if !ok {
				folder = c.folders[fromContent(twinOf(dir))]
			}
			m.add(folder)
			if name := folded(path.Base(dir)); name == "private" || name == "_drafts" {
				m.add(marks{draft: fmt.Sprintf("it is in a folder named %q", name)})
			}
		}
	}
	return m
}

// spreadMarks gives each lesson the marks of its folders, and of the other files that stand for it: a symbolic link's
// target, and those of its name in other formats. A folder's page hands these down in turn.
func (l *loader) spreadMarks(c *Course, entries []*Entry, metadata map[string]marks) {
	c.lessons = map[string]*LessonFile{}
	for _, entry := range entries {
		for _, lesson := range entry.Lessons {
			c.lessons[lesson.Source.Path] = lesson
		}
	}
	c.inherit(entries, metadata)
	for _, file := range slices.Sorted(maps.Keys(c.lessons)) {
		lesson := c.lessons[file]
		if target := l.targets[file]; target != "" {
			lesson.add(c.marksOf(target).through(target))
		}
		for _, other := range lesson.otherFormats {
			lesson.add(c.listed(other).through(other))
			if m := l.marksIn(other); m != unreadableMarks { // nothing reports its errors
				lesson.add(m.through(other))
			}
		}
	}
	c.inherit(entries, metadata)
}

// through names the file that a lesson has taken marks from.
func (m marks) through(file string) marks {
	if m.draft != "" {
		m.draft = "it stands for " + file + ", which is a draft"
	}
	return m
}
