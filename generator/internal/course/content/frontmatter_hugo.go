package content

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/yamlfile"
)

// maxHugoBytes bounds a front matter in TOML or JSON.
const maxHugoBytes = 256 << 10

var (
	tomlFrontMatter = regexp.MustCompile(`^\s*\+\+\+[ \t]*\n((?s:.*?)\n)??[ \t]*\+\+\+[ \t]*(?:\n|$)`)
	tomlKey         = regexp.MustCompile(`(?m)^[ \t]*["']?[\w.-]+["']?[ \t]*=`)
	jsonOpening     = regexp.MustCompile(`^\s*\{\s*"[^"\n]+"\s*:`)
	// A lesson may also open with an example of JSON. Front matter has a key that Hugo reads.
	jsonKey  = regexp.MustCompile(`(?i)"(?:date|tags|solution|drafts|` + strings.Join(frontKeys, "|") + `)"\s*:`)
	jsonMark = regexp.MustCompile(`(?i)"(?:` + strings.Join(markKeys, "|") + `)"\s*:`)
)

// readHugoFrontMatter reads TOML between lines of +++, or an object of JSON. It reports whether the lesson has either.
func (l *loader) readHugoFrontMatter(lesson *LessonFile) bool {
	source := lesson.Source
	text := source.Text[:min(len(source.Text), maxHugoBytes)]
	before := len(l.problems)
	switch opening := strings.TrimSpace(text); {
	case strings.HasPrefix(opening, "+++"):
		lesson.hugoValues, lesson.Body = l.readTOML(source, text)
	case jsonOpening.MatchString(text):
		lesson.hugoValues, lesson.Body = l.readJSON(source, text)
	}
	values := lesson.hugoValues
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if ours := strings.ToLower(key); isOurKey(ours) {
			offset := 0
			keyed := regexp.MustCompile(`(?m)(?:^|[{,])[ \t]*["']?` + regexp.QuoteMeta(key) + `["']?\s*[=:]\s*`)
			if m := keyed.FindStringIndex(text); m != nil {
				offset = m[1]
			}
			lesson.set(ours, yamlfile.Decoded(source, offset, key, values[key], l.report))
		}
	}
	if values == nil && l.failedSince(before) {
		lesson.marks = unreadableMarks
	}
	return lesson.Body > 0
}

func (l *loader) readTOML(source *diag.Source, text string) (values map[string]any, end int) {
	m := tomlFrontMatter.FindStringSubmatchIndex(text)
	if m == nil {
		if first, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n"); tomlKey.MatchString(first) {
			l.report(source.Errorf(strings.Index(text, "+++"), "the front matter is not closed").
				WithFix(`end it with a line of "+++"`))
			return nil, len(source.Text)
		}
		return nil, 0
	}
	start, body := max(m[2], 0), text[max(m[2], 0):max(m[3], 0)]
	err := toml.Unmarshal([]byte(body), &values)
	if err == nil {
		return values, m[1]
	}
	if !tomlKey.MatchString(body) {
		return nil, 0
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		for _, above := range slices.Collect(strings.Lines(body + "\n"))[:line-1] {
			start += len(above)
		}
		start += column - 1
	}
	l.report(source.Errorf(start, "invalid TOML: %s", strings.TrimPrefix(err.Error(), "toml: ")).
		WithFix(`write each line as key = "value"`))
	return nil, m[1]
}

func (l *loader) readJSON(source *diag.Source, text string) (values map[string]any, end int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&values)
	end = int(decoder.InputOffset())
	if err == nil && jsonKey.MatchString(text[:end]) {
		return values, end
	}
	if first, _, _ := strings.Cut(text, "\n\n"); err != nil && jsonMark.MatchString(first) {
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		}
		l.report(source.Errorf(offset, "invalid JSON in the front matter: %v", err))
		return nil, len(source.Text)
	}
	return nil, 0
}
