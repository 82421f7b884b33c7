package include

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown"
)

// request is a line that asks for a file.
type request struct {
	prefix string // of the line
	name   string // "" for the note that asks
	part   string // a heading or a ^block if byName; otherwise lines such as 2:10, or the name of a marked section; "" for all
	byName bool   // Obsidian's, whose note may lie anywhere
	toEnd  bool   // a single number is the first line, as in MkDocs, and not the only one
}

var (
	quarto   = requestLine(`\{\{<\s*include\s+["']?([^"']+?)["']?()\s*>\}\}`)
	obsidian = requestLine(`!\[\[([^\[\]|#]*)(?:#([^\[\]|]+))?(?:\|[^\[\]]*)?\]\]`)
	mdBook   = requestLine(`\{\{\s*#(?:rustdoc_)?include\s+([^:}]+?)(?::([^}]*?))?\s*\}\}`)
	snippet  = requestLine(`-+8<-+[ \t]+["']([^"':]+)(?::([^"']*))?["']`)
	// sectionMarker captures whether it opens or closes a section of mdBook's or of MkDocs', and the section's name.
	sectionMarker = regexp.MustCompile(`(?:\b(ANCHOR|ANCHOR_END):|8<-+\s*\[\s*(start|end)\s*:)\s*([\w-]+)`)
	lineRange     = regexp.MustCompile(`^(\d*)(:?)(\d*)$`)
)

func requestLine(pattern string) *regexp.Regexp {
	return regexp.MustCompile("^" + linePrefix + pattern + `\s*$`)
}

func parse(line string) (r request, ok bool) {
	if !mayInclude(line) {
		return request{}, false
	}
	for _, dialect := range []*regexp.Regexp{quarto, obsidian, mdBook, snippet} {
		if m := dialect.FindStringSubmatch(line); m != nil {
			return request{m[1], strings.TrimSpace(m[2]), m[3], dialect == obsidian, dialect == snippet}, true
		}
	}
	return request{}, false
}

var (
	// emptyChunk is a fence that holds only options. It captures the line's prefix, and the text inside.
	emptyChunk = regexp.MustCompile(
		"^" + linePrefix + "`{3,} *(\\{.*\n(?:[ \t>]*(?:#\\|.*)?\n)*?)[ \t>]*`{3,}[ \t]*(?:\n|$)",
	)
	// chunkFile captures the files that knitr's child, or MyST's include, names outright.
	chunkFile = regexp.MustCompile(`(?m)\bchild *= *(["'][^"'\n]+["']|c\((?:\s*["'][^"'\n]+["'],?)+\s*\))\s*(?:[,}]|$)|` +
		`\bchild: *([^\s!].*)|^\{include\} +(.+)`)
	fileName = regexp.MustCompile(`[^"',()\[\]]+\.\w+`)
	// condition is an option by which knitr may leave a child out, as it often does one of solutions.
	condition    = regexp.MustCompile(`\b(?:eval|include) *[=:]`)
	metCondition = regexp.MustCompile(`\b(?:eval|include) *[=:] *(?:TRUE|true|T) *[,}\n]`)
)

// parseChunk reads the requests of a chunk that text starts with, and the length of that chunk.
func parseChunk(text string) (requests []request, length int) {
	chunk := emptyChunk.FindStringSubmatch(text)
	if chunk == nil || condition.MatchString(metCondition.ReplaceAllString(chunk[2], "")) {
		return nil, 0
	}
	if m := chunkFile.FindStringSubmatch(chunk[2]); m != nil {
		for _, name := range fileName.FindAllString(m[1]+m[2]+m[3], -1) {
			requests = append(requests, request{prefix: chunk[1], name: strings.TrimSpace(name)})
		}
	}
	return requests, len(chunk[0])
}

const contentDir = "content"

var errNoFile = errors.New("there is no such file in content/")

// find looks beside the file that asks, and then from the lesson's folder upwards, since each tool has its own root.
func (e *expander) find(r request, from string) (string, error) {
	name, from := norm.NFC.String(strings.ReplaceAll(r.name, `\`, "/")), norm.NFC.String(from)
	if r.byName {
		return e.findNote(name, from)
	}
	dirs := []string{path.Dir(from)}
	for dir := norm.NFC.String(e.lesson); dir != "."; {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		// MkDocs starts above its folder of lessons.
		for _, file := range []string{path.Join(dir, name), path.Join(dir, strings.TrimPrefix(name, "docs/"))} {
			if slices.Contains(e.Paths, file) {
				return file, nil
			}
		}
	}
	if !strings.HasPrefix(path.Join(dirs[0], name), contentDir+"/") {
		return "", errors.New("it lies outside content/")
	}
	return "", errNoFile
}

// findNote takes the nearest of the lessons and parts that have a name.
func (e *expander) findNote(name, from string) (found string, err error) {
	if name == "" {
		return from, nil
	}
	if strings.HasPrefix(name, ".") {
		name = path.Join(path.Dir(from), name)
	}
	ending, best := strings.ToLower(path.Join("/", name)), 0
	for _, file := range e.Paths {
		lower := strings.ToLower("/" + file)
		extension := path.Ext(lower)
		if !slices.Contains([]string{".md", ".markdown", ".qmd", ".rmd"}, extension) ||
			strings.Contains(lower, ".excalidraw.") ||
			!strings.HasSuffix(lower, ending) && !strings.HasSuffix(lower, ending+extension) {
			continue
		}
		shared := 0
		for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
			if strings.HasPrefix(file, dir+"/") {
				shared++
			}
		}
		if cmp.Or(shared-best, len(found)-len(file)) > 0 {
			found, best = file, shared
		}
	}
	if found == "" {
		return "", errNoFile
	}
	return found, nil
}

// choose finds the part of a file that is asked for. It never holds the front matter.
func (r request) choose(file File) (part diag.Range, err error) {
	text := file.Source.Text
	switch m := lineRange.FindStringSubmatch(r.part); {
	case r.part == "":
		part = diag.Range{End: len(text)}
	case r.byName && r.part[0] == '^':
		part, err = block(text, r.part)
	case r.byName:
		part, err = underHeading(file, r.part[strings.LastIndexByte(r.part, '#')+1:])
	case m != nil:
		first, _ := strconv.Atoi(m[1]) // either may be absent
		last, _ := strconv.Atoi(m[3])
		if m[2] == "" && !r.toEnd {
			last = first
		}
		part, err = lines(text, max(first, 1), last)
	default:
		part, err = marked(text, r.part)
	}
	return diag.Range{Start: max(part.Start, file.Body), End: max(part.End, file.Body)}, err
}

// lines counts from 1. A last line of 0 is the end.
func lines(text string, first, last int) (part diag.Range, err error) {
	number := 0
	for line := range strings.Lines(text) {
		if number++; number < first {
			part.Start += len(line)
		}
		if number <= last || last == 0 {
			part.End += len(line)
		}
	}
	if part.Start >= part.End {
		return part, fmt.Errorf("it has %s, and none in that range", diag.Plural(number, "line"))
	}
	return part, nil
}

func marked(text, name string) (diag.Range, error) {
	start, offset := -1, 0
	for line := range strings.Lines(text) {
		if m := sectionMarker.FindStringSubmatch(line); m != nil && m[3] == name {
			if opens := m[1] == "ANCHOR" || m[2] == "start"; opens {
				start = offset + len(line)
			} else if start >= 0 {
				return diag.Range{Start: start, End: offset}, nil
			}
		}
		offset += len(line)
	}
	return diag.Range{}, fmt.Errorf("it has no section %q with a start and an end", name)
}

var itemLine = regexp.MustCompile(`^[ \t]*(?:[-*+]|\d+[.)])[ \t]`)

// block is the paragraph, quote, table or item of a list that Obsidian's ^id ends or follows, without the id.
func block(text, id string) (diag.Range, error) {
	first, start, offset, afterBlank := 0, 0, 0, false
	for line := range strings.Lines(text) {
		words := strings.TrimSpace(line)
		opens := words != "" && words != id && afterBlank
		if opens {
			first = offset
		}
		if opens || itemLine.MatchString(line) {
			start = offset + len(line) - len(strings.TrimLeft(line, " \t"))
		}
		if words == id { // on a line of its own, it names a whole list
			start = first
		}
		if words == id || strings.HasSuffix(words, " "+id) {
			before := text[:offset+strings.LastIndex(line, id)]
			return diag.Range{Start: start, End: max(len(strings.TrimRight(before, " \t\n")), start)}, nil
		}
		offset, afterBlank = offset+len(line), words == "" || words[0] == '#' || words == "---"
	}
	return diag.Range{}, fmt.Errorf("it has no block %s", id)
}

// underHeading is a heading with all up to the next one of its level or above.
func underHeading(file File, name string) (diag.Range, error) {
	text, doc := file.Source.Text, parseFile(file, markdown.SolutionsShown)
	headings := []*markdown.Heading{doc.Title}
	for _, section := range doc.Sections[1:] {
		headings = append(headings, section.Heading)
	}
	startOf := func(h *markdown.Heading) int { return strings.LastIndexByte(text[:h.Anchor.Offset], '\n') + 1 }
	for i, h := range headings {
		line, _, _ := strings.Cut(text[startOf(h):], "\n")
		if words, _, _ := strings.Cut(line, " {"); letters(words) != letters(name) && h.Anchor.Name != name {
			continue
		}
		for _, next := range headings[i+1:] {
			if next.Level <= h.Level {
				return diag.Range{Start: startOf(h), End: startOf(next)}, nil
			}
		}
		return diag.Range{Start: startOf(h), End: len(text)}, nil
	}
	return diag.Range{}, fmt.Errorf("it has no heading %q", name)
}

// letters drops the punctuation of a heading, as Obsidian's links do.
func letters(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(heading))
}
