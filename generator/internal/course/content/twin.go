package content

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/textfile"
)

// TwinPath is where the lesson's twin belongs, from the course's folder.
func (lesson *LessonFile) TwinPath() string { return twinOf(lesson.Source.Path) }

// twinOf is the same place in the other language, from the course's folder. A place in neither is its own twin.
func twinOf(file string) string {
	for _, lang := range locale.Langs {
		if rest, ok := strings.CutPrefix(file+"/", path.Join(contentDir, string(lang))+"/"); ok {
			return path.Join(contentDir, string(lang.Other()), rest)
		}
	}
	return file
}

// plainValue is text that YAML reads as it stands.
var plainValue = regexp.MustCompile(`^\pL[^:#]*$`)

// DraftTwin is the file from which a translation starts: the body given or, for a notebook, a copy of its cells.
func (lesson *LessonFile) DraftTwin(body string) []byte {
	if lesson.IsNotebook() {
		return lesson.notebook.WithFrontMatter(lesson.draftFrontMatter())
	}
	return []byte(lesson.draftFrontMatter() + body)
}

// isCopied reports a key that says what a lesson hides or how it is shown, which its twin must repeat.
// Twins share their solutions, and a twin starts as a draft anyway.
func isCopied(key string) bool {
	return slices.Contains([]string{"execute", "knitr", "format", "output", "marp", "slides", "cascade"}, key) ||
		slices.Contains(markKeys, key) && key != "draft" && key != "solutions"
}

// draftFrontMatter has no keys of the lesson's place and number, which twins share.
func (lesson *LessonFile) draftFrontMatter() string {
	var copied strings.Builder
	for _, f := range scanFrontMatter(lesson.Source.Text[:lesson.Body]).fields {
		if text := lesson.Source.Text[f.start:f.end]; isCopied(f.key) {
			copied.WriteString(strings.TrimLeft(text, " \t")) // the keys above it start at the margin
		}
	}
	for _, key := range slices.Sorted(maps.Keys(lesson.hugoValues)) {
		if value, err := json.Marshal(lesson.hugoValues[key]); err == nil && isCopied(strings.ToLower(key)) {
			fmt.Fprintf(&copied, "%s: %s\n", key, value) // JSON is YAML
		}
	}
	line := func(key, value string) string {
		switch {
		case value == "":
			return ""
		case plainValue.MatchString(value):
			return key + ": " + value + "\n"
		}
		return key + ": '" + strings.ReplaceAll(value, "'", "''") + "'\n"
	}
	return "---\n" + line("title", lesson.Title) + line("description", lesson.Description) +
		copied.String() + "draft: true\n---\n"
}

// Revision is the lesson as it was when its file had another content, with what it includes as that is now.
// It reports no problems, and is nil if raw is not text.
func (lesson *LessonFile) Revision(raw []byte) *LessonFile {
	text, err := textfile.Decode(raw)
	if err != nil || int64(len(raw)) > lesson.maxBytes() {
		return nil
	}
	old := &LessonFile{Lang: lesson.Lang, Entry: lesson.Entry, File: lesson.File, Metadata: lesson.Metadata}
	quiet := new(loader)
	quiet.readSource(old, diag.NewSource(lesson.Source.Path, text))
	old.Draft = old.draft != ""
	lesson.includable.expand(old, quiet.report)
	return old
}

// FormerPaths lists the files that the lesson's aliases suggest it was, from the course's folder.
func (lesson *LessonFile) FormerPaths() (paths []string) {
	extension := path.Ext(lesson.File)
	for _, alias := range lesson.Aliases {
		former := path.Join(contentDir, string(lesson.Lang), alias.Path)
		paths = append(paths, former+extension, path.Join(former, "index"+extension))
	}
	return paths
}
