package content

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/course/notebook"
	"urok/generator/internal/course/yamlfile"
)

const (
	maxNumber = 1_000_000
	// maxFieldBytes bounds the YAML of one key that urok reads. Other keys may hold anything.
	maxFieldBytes = 64 << 10
)

var (
	frontKeys = slices.Concat([]string{"title", "description", "weight", "number", "aliases", "cascade", "variants"},
		markKeys)
	// keyLine captures a key, its colon, and the first character after them.
	keyLine = regexp.MustCompile(`^["']?([\pL\pN_$@][^:："']{0,80}?)["']?[\s\pZ]*([:：])([\s\pZ]|$)?`)
)

// isOurKey reports a key, in lower case, that urok reads or that nearly spells a mark.
func isOurKey(key string) bool {
	return slices.Contains(frontKeys, key) || key == "slides" || nearMiss(key) != ""
}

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

func (l *loader) readLesson(lesson *LessonFile) {
	defer diag.Catch(lesson.Source.Path, l.report)
	if source := l.readText(lesson.Source.Path, lesson.maxBytes()); source != nil {
		l.readSource(lesson, source)
	} else {
		lesson.marks = unreadableMarks
	}
	if lesson.marks == unreadableMarks && l.mayMention(lesson.Source.Path, "cascade") {
		lesson.cascade = unreadableMarks
	}
}

func (lesson *LessonFile) maxBytes() int64 {
	if isNotebook(lesson.File) {
		return notebook.MaxBytes
	}
	return maxLessonBytes
}

func (l *loader) readSource(lesson *LessonFile, file *diag.Source) {
	lesson.Source = file
	if isNotebook(lesson.File) {
		l.readNotebook(lesson, file)
	}
	l.readFrontMatter(lesson)
	if lesson.draft != "" {
		return
	}
	l.refuseStrayMarks(lesson, lesson.Source, lesson.Body)
	if lesson.IsNotebook() {
		for _, cell := range lesson.notebook.RawCells {
			l.refuseStrayMarks(lesson, cell, 0)
		}
	}
}

func (l *loader) readFrontMatter(lesson *LessonFile) {
	if l.readHugoFrontMatter(lesson) {
		return
	}
	source := lesson.Source
	front := scanFrontMatter(source.Text)
	ours := slices.DeleteFunc(slices.Clone(front.fields), func(f field) bool { return !slices.Contains(frontKeys, f.key) })
	switch {
	case front.isRule(ours) &&
		!slices.ContainsFunc(front.strays, func(at int) bool { return namesMark(source.Text[at:]) }):
		return
	case front.end == 0:
		l.report(source.Errorf(front.start, "the front matter is not closed").WithFix(`end it with a line of "---"`))
		lesson.marks = unreadableMarks
		return
	}
	lesson.Body = front.end
	l.reportStrayLines(lesson, front.strays)
	seen := map[string]int{}
	for _, f := range front.fields {
		first, repeated := seen[f.key]
		before := len(l.problems)
		switch {
		case !slices.Contains(frontKeys, f.key):
			l.readForeign(lesson, f)
		case repeated:
			l.report(source.Errorf(f.start, "the key %q is repeated: it is first given at %s", f.key, source.Place(first)).
				WithFix("remove one of them"))
		case f.end-f.start > maxFieldBytes:
			l.report(source.Errorf(f.start, "%q is longer than the limit of %d KB", f.key, maxFieldBytes>>10))
		default:
			seen[f.key] = f.start
			for _, pair := range yamlfile.Parse(source, f.start, f.end, frontKeys, l.report).Pairs() {
				lesson.set(f.key, pair.Value)
			}
		}
		if (slices.Contains(markKeys, f.key) || f.key == "cascade") && l.failedSince(before) {
			lesson.marks = unreadableMarks
		}
	}
}

// readForeign looks at a key of another tool, whose value need not be YAML.
func (l *loader) readForeign(lesson *LessonFile, f field) {
	if slices.Contains(slideKeys, f.key) {
		l.readSlideField(lesson, f)
	}
	if f.key == "excalidraw-plugin" {
		lesson.draft = excalidrawDrawing
	}
	if nearMiss(f.key) != "" {
		line, _, _ := strings.Cut(lesson.Source.Text[f.start:f.end], "\n")
		_, value := splitKey(strings.TrimSpace(line))
		value, _, _ = strings.Cut(value, " #")
		lesson.read(f.key, yamlfile.Decoded(lesson.Source, f.start, f.key, strings.Trim(value, `"' `), l.report))
	}
}

// reportStrayLines refuses a line such as "draft = true", and only warns of the others.
func (l *loader) reportStrayLines(lesson *LessonFile, offsets []int) {
	const fix = `add the colon, or close the front matter with "---" above this line`
	for i, offset := range offsets {
		if namesMark(lesson.Source.Text[offset:]) {
			l.report(lesson.Source.Errorf(offset, `this line of the front matter is not "key: value"`).WithFix(fix))
			lesson.marks = unreadableMarks
		} else if i == 0 {
			l.report(lesson.Source.Warningf(offset, `this line of the front matter is not "key: value", and is ignored`).
				WithFix(fix))
		}
	}
}

// markWithoutColon captures the key of a line that lacks only its colon.
var markWithoutColon = regexp.MustCompile(`(?i)^([\w-]+)[ \t=;-]+(?:true|false|yes|no)[ \t]*(?:\n|$)`)

func namesMark(line string) bool {
	m := markWithoutColon.FindStringSubmatch(line)
	return m != nil && nearMiss(strings.ToLower(m[1])) != ""
}

// scanFrontMatter finds no fields in a lesson that has no opening line, or goes on with a paragraph after it.
func scanFrontMatter(text string) frontMatter {
	start := len(text) - len(strings.TrimLeft(text, " \t\n"))
	opening, rest, _ := strings.Cut(text[start:], "\n")
	if strings.TrimSpace(opening) != "---" {
		return frontMatter{}
	}
	front := scanFields(text, len(text)-len(rest))
	front.start = start
	return front
}

// scanFields cuts YAML into its top-level keys, from an offset to the line that closes it.
func scanFields(text string, offset int) (front frontMatter) {
	rest, margin := text[offset:], 0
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
			front.fields = append(front.fields, field{key: typed.Keyword(key), start: start, lower: isIdentifier(key)})
			continued = value != "" && strings.ContainsAny(value[:1], `"'[{`) &&
				!strings.ContainsAny(value[len(value)-1:], `"']}`)
		case len(front.fields) == 0 && front.spaced:
			return frontMatter{}
		case len(front.fields) == 0 || indent <= margin && !continued && !strings.ContainsAny(content[:1], "-[]{}"):
			front.strays = append(front.strays, start+indent)
		}
		if last := len(front.fields) - 1; last >= 0 &&
			(len(front.strays) == 0 || front.strays[len(front.strays)-1] < front.fields[last].start) {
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
	if regular := m[2] == ":" && (m[3] != "" || value == ""); regular ||
		isIdentifier(strings.ToLower(key)) && !strings.HasPrefix(value, "//") {
		return key, value
	}
	return "", ""
}

func isIdentifier(key string) bool {
	return strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_-") == ""
}

func (lesson *LessonFile) set(key string, node *yamlfile.Value) {
	switch key {
	case "title":
		lesson.Title, lesson.TitleOffset = shownLine(node), node.TextOffset()
	case "description":
		lesson.Description, lesson.DescriptionOffset = shownLine(node), node.TextOffset()
	case "slides":
		lesson.slides.read(key, node)
	case "cascade":
		lesson.cascade.readAll(node)
	case "weight":
		if weight, ok := node.Number(); ok {
			lesson.weight = &setting{weight, node.Text(), lesson.Source, node.Offset()}
		}
	case "number":
		lesson.setNumber(node)
	case "variants":
		lesson.variants = readCount(node, maxVariants, `"variants" must be a whole number from 1 to %d`)
	case "aliases":
		lesson.setAliases(node)
	default:
		lesson.read(key, node)
	}
}

func (lesson *LessonFile) setNumber(node *yamlfile.Value) {
	switch _, folderPage := pagePath(lesson.File); {
	case node.IsFalse():
		lesson.number = &setting{0, "false", lesson.Source, node.Offset()}
	case folderPage && !node.IsEmpty():
		node.Warn(`use "weight" to place the folder`, "a folder's page has no number")
	default:
		lesson.number = readCount(node, maxNumber, `"number" must be a whole number from 1 to %d, or false`)
	}
}

func readCount(node *yamlfile.Value, limit int, complaint string) *setting {
	count, ok := node.Number()
	if ok && (count < 1 || count > float64(limit) || count != math.Trunc(count)) {
		node.Fail("", complaint, limit)
	} else if ok {
		return &setting{count, node.Text(), node.Source(), node.Offset()}
	}
	return nil
}

func (lesson *LessonFile) setAliases(node *yamlfile.Value) {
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
