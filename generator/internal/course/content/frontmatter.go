package content

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/yamlfile"
)

const (
	maxNumber = 1_000_000
	// maxFieldBytes bounds the YAML of one key that urok reads. Other keys may hold anything.
	maxFieldBytes = 64 << 10
)

var (
	frontKeys = []string{"title", "description", "weight", "draft", "number", "aliases"}
	// keyLine captures a key, its colon, and the first character after them.
	keyLine = regexp.MustCompile(`^["']?([\pL\pN_$@][^:："']{0,80}?)["']?[\s\pZ]*([:：])([\s\pZ]|$)?`)
)

// field is the lines of one top-level key of the front matter.
type field struct {
	key        string // in lower case
	start, end int
	lower      bool // typed in lower-case Latin, as no sentence starts
}

// frontMatter is a block between two "---" lines, cut into fields without reading their values:
// the keys of other tools often hold what is not YAML, and only ours have to be.
type frontMatter struct {
	fields []field
	strays []int // offsets of lines that belong to no key
	start  int   // of the opening line
	end    int   // after the closing line; 0 if there is none
	spaced bool  // a blank line or a heading follows the opening line, as after a rule
}

// isRule reports whether the opening line is more likely a thematic break, with prose after it.
func (front frontMatter) isRule(ours []field) bool {
	if front.spaced && (front.end == 0 || !slices.ContainsFunc(front.fields, func(f field) bool { return f.lower })) {
		return true
	}
	return len(ours) == 0 && (front.end == 0 || len(front.strays) > 0)
}

func (l *loader) readLesson(lesson *Lesson) {
	defer diag.Catch(lesson.Source.Path, l.report)
	if source := l.readText(lesson.Source.Path, maxLessonBytes); source != nil {
		lesson.Source = source
		l.readFrontMatter(lesson)
	}
}

func (l *loader) readFrontMatter(lesson *Lesson) {
	if l.readHugoFrontMatter(lesson) {
		return
	}
	source := lesson.Source
	front := scanFrontMatter(source.Text)
	ours := slices.DeleteFunc(slices.Clone(front.fields), func(f field) bool { return !slices.Contains(frontKeys, f.key) })
	switch {
	case front.isRule(ours):
		return
	case front.end == 0:
		l.report(source.Errorf(front.start, "the front matter is not closed").WithFix(`end it with a line of "---"`))
		return
	case len(front.strays) > 0:
		l.report(source.Warningf(front.strays[0], `this line of the front matter is not "key: value", and is ignored`).
			WithFix(`add the colon, or close the front matter with "---" above this line`))
	}
	lesson.Body = front.end
	defer l.noteUnpublished(lesson, front)
	for _, f := range front.fields {
		if f.key == solutionsKey {
			l.readSolutions(lesson, f)
		}
	}

	seen := map[string]int{}
	for _, f := range ours {
		first, repeated := seen[f.key]
		switch {
		case repeated:
			l.report(source.Errorf(f.start, "the key %q is repeated: it is first given at %s", f.key, source.Place(first)).WithFix("remove one of them"))
		case f.end-f.start > maxFieldBytes:
			l.report(source.Errorf(f.start, "%q is longer than the limit of %d KB", f.key, maxFieldBytes>>10))
		default:
			seen[f.key] = f.start
			for _, pair := range yamlfile.Parse(source, f.start, f.end, frontKeys, l.report).Pairs() {
				lesson.set(strings.ToLower(pair.Key.Text()), pair.Value)
			}
		}
	}
}

// unpublished is how Jekyll, Obsidian Publish and others keep a page private.
var unpublished = regexp.MustCompile(`(?i)^\s*(?:(?:dg-)?publish(?:ed)?: *(?:false|no)|private: *(?:true|yes))\b`)

func (l *loader) noteUnpublished(lesson *Lesson, front frontMatter) {
	for _, f := range front.fields {
		if !lesson.Draft && unpublished.MatchString(lesson.Source.Text[f.start:f.end]) {
			l.report(lesson.Source.Notef(f.start, "urok does not read %q, so this lesson is published", f.key).WithFix("write draft: true"))
		}
	}
}

// scanFrontMatter finds no fields in a lesson that has no opening line, or goes on with a paragraph after it.
func scanFrontMatter(text string) frontMatter {
	front := frontMatter{start: len(text) - len(strings.TrimLeft(text, " \t\n"))}
	opening, rest, _ := strings.Cut(text[front.start:], "\n")
	if strings.TrimSpace(opening) != "---" {
		return frontMatter{}
	}
	offset, margin := len(text)-len(rest), 0
	continued := false // whether a line at the margin can be a part of the last value
	for line := range strings.Lines(rest) {
		start, content := offset, strings.TrimSpace(line)
		offset += len(line)
		indent := strings.Index(line, content)
		if len(front.fields) == 0 {
			margin = indent
		}
		key, value := splitKey(content)
		switch {
		case indent <= margin && (content == "..." || len(content) >= 3 && strings.Trim(content, "-") == ""):
			front.end = offset
			return front
		case content == "" && len(front.fields) == 0 && len(front.strays) > 0:
			return frontMatter{}
		case content == "" || content[0] == '#':
			front.spaced = front.spaced || len(front.fields) == 0
		case indent <= margin && key != "":
			front.fields = append(front.fields, field{key: strings.ToLower(key), start: start, lower: isIdentifier(key)})
			continued = value != "" && strings.ContainsAny(value[:1], `"'[{`) && !strings.ContainsAny(value[len(value)-1:], `"']}`)
		case len(front.fields) == 0 && front.spaced:
			return frontMatter{}
		case len(front.fields) == 0 || indent <= margin && !continued && !strings.ContainsAny(content[:1], "-[]{}"):
			front.strays = append(front.strays, start+indent)
		}
		if last := len(front.fields) - 1; last >= 0 && (len(front.strays) == 0 || front.strays[len(front.strays)-1] < front.fields[last].start) {
			front.fields[last].end = offset
		}
	}
	return front
}

// splitKey takes "title:Урок" and "title：课" for keys, but not prose such as "注意：…" or "https://…".
func splitKey(line string) (key, value string) {
	m := keyLine.FindStringSubmatch(line[:min(len(line), 512)])
	if m == nil {
		return "", ""
	}
	key, value = m[1], strings.TrimSpace(line[len(m[0]):])
	if regular := m[2] == ":" && (m[3] != "" || value == ""); regular || isIdentifier(strings.ToLower(key)) && !strings.HasPrefix(value, "//") {
		return key, value
	}
	return "", ""
}

func isIdentifier(key string) bool {
	return strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_-") == ""
}

func (lesson *Lesson) set(key string, node *yamlfile.Node) {
	switch key {
	case "title":
		lesson.Title, lesson.TitleOffset = node.Line(), node.TextOffset()
	case "description":
		lesson.Description, lesson.DescriptionOffset = node.Line(), node.TextOffset()
	case "draft":
		lesson.Draft = node.Bool()
	case "weight":
		if weight, ok := node.Number(); ok {
			lesson.weight = &setting{weight, node.Text(), lesson.Source, node.Offset()}
		}
	case "number":
		lesson.setNumber(node)
	case "aliases":
		lesson.setAliases(node)
	}
}

func (lesson *Lesson) setNumber(node *yamlfile.Node) {
	if node.IsFalse() {
		lesson.number = &setting{0, "false", lesson.Source, node.Offset()}
		return
	}
	number, ok := node.Number()
	_, folderPage := pagePath(lesson.File)
	switch {
	case !ok:
	case folderPage:
		node.Warn(`use "weight" to place the folder`, "a folder's page has no number")
	case number < 1 || number > maxNumber || number != math.Trunc(number):
		node.Fail("", `"number" must be a whole number from 1 to %d, or false`, maxNumber)
	default:
		lesson.number = &setting{number, node.Text(), lesson.Source, node.Offset()}
	}
}

func (lesson *Lesson) setAliases(node *yamlfile.Node) {
	for _, item := range node.Phrases() {
		typed := item.Text()
		if typed == "" {
			continue
		}
		lesson.OtherNames = append(lesson.OtherNames, typed)
		switch urlPath, err := aliasPath(typed, lesson.Lang); {
		case err == nil:
			lesson.Aliases = append(lesson.Aliases, Alias{Path: urlPath, Offset: item.Offset(), isTitle: isTitle(typed)})
		case errors.Is(err, errNoFolder) && strings.HasPrefix(typed, "/"):
			item.Note("", "the alias %q %v, so it has no redirect", typed, err)
		case !errors.Is(err, errNoFolder):
			item.Fail("write the old path from the language's root, as in basics/old-name", "the alias %q %v", typed, err)
		}
	}
}
