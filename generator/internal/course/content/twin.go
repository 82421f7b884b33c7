package content

import (
	"path"
	"regexp"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/textfile"
)

// TwinPath is where the lesson's twin belongs, from the course's folder.
func (lesson *Lesson) TwinPath() string {
	file := strings.TrimPrefix(lesson.Source.Path, path.Join(contentDir, string(lesson.Lang)))
	return path.Join(contentDir, string(lesson.Lang.Other()), file)
}

// plainValue is text that YAML reads as it stands.
var plainValue = regexp.MustCompile(`^\pL[^:#]*$`)

// DraftFrontMatter starts the lesson's twin as a draft. It has only the keys to translate: twins share their place and number.
func (lesson *Lesson) DraftFrontMatter() string {
	line := func(key, value string) string {
		switch {
		case value == "":
			return ""
		case plainValue.MatchString(value):
			return key + ": " + value + "\n"
		}
		return key + ": '" + strings.ReplaceAll(value, "'", "''") + "'\n"
	}
	return "---\n" + line("title", lesson.Title) + line("description", lesson.Description) + "draft: true\n---\n"
}

// Revision is the lesson as it was when its file had another content. It reports no problems, and is nil if raw is not text.
func (lesson *Lesson) Revision(raw []byte) *Lesson {
	text, err := textfile.Decode(raw)
	if err != nil || len(raw) > maxLessonBytes {
		return nil
	}
	old := &Lesson{Lang: lesson.Lang, Entry: lesson.Entry, File: lesson.File, Source: diag.NewSource(lesson.Source.Path, text)}
	new(loader).readFrontMatter(old)
	old.Draft = old.draft != ""
	return old
}

// FormerPaths lists the files that the lesson's aliases suggest it was, from the course's folder.
func (lesson *Lesson) FormerPaths() (paths []string) {
	for _, alias := range lesson.Aliases {
		former := path.Join(contentDir, string(lesson.Lang), alias.Path)
		paths = append(paths, former+".md", path.Join(former, "index.md"))
	}
	return paths
}
