// Package include puts the text of other files into a lesson, where a line asks for it as Quarto, knitr, MyST,
// Obsidian, mdBook or MkDocs do. It works before the lesson is parsed, so included text is read like the rest.
package include

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect"
)

// The limits of a lesson with all that it includes.
const (
	maxBytes    = 10 << 20
	maxIncludes = 1000
)

// File is text that includes or is included.
type File struct {
	Source     *diag.Source
	Body       int // the offset after its front matter
	IsMarkdown bool
	// CodeIsLiteral is set for a notebook, whose code and outputs ask for nothing.
	CodeIsLiteral bool
}

// Options say what one lesson may include.
type Options struct {
	Paths []string // of the course's files, in NFC, from its root
	// Open reads one of them, or says why it may not be included.
	Open      func(path string) (File, error)
	Withholds bool // the lesson's solutions are not published
	Report    func(diag.Problem)
}

// Expand returns the lesson's source with its includes in place. An include that fails leaves nothing.
func Expand(lesson File, options Options) *diag.Source {
	if !mayInclude(lesson.Source.Text) {
		return lesson.Source
	}
	e := &expander{Options: options, lesson: lesson.Source.Path}
	e.Copy(lesson.Source, diag.Range{End: lesson.Body})
	e.expand(lesson, diag.Range{Start: lesson.Body, End: len(lesson.Source.Text)}, place{}, []string{e.lesson})
	return e.Source(e.lesson)
}

func mayInclude(text string) bool {
	return strings.Contains(text, "![[") || strings.Contains(text, "8<-") || strings.Contains(text, "child") ||
		strings.Contains(text, "{include}") ||
		strings.Contains(text, "{{") && strings.Contains(text, "include")
}

type expander struct {
	Options
	diag.Builder
	lesson   string
	includes int
}

// place is where a file's text goes.
type place struct {
	prefix string // starts each line
	inCode bool
}

var headingLine = regexp.MustCompile(`(?m)^(?:#{1,6}[ \t]|={3,}\s*$|-{3,}\s*$|:::)`)

// expand writes a part of a file. The chain is the includes that lead to it.
func (e *expander) expand(file File, part diag.Range, at place, chain []string) {
	source, previous := file.Source, ""
	var fence Fence
	hiding := newHiding(file)
	offset, done := part.Start, 0 // the end of the last chunk that was replaced
	for text := range strings.Lines(source.Text[part.Start:part.End]) {
		line := diag.Range{Start: offset, End: offset + len(text)}
		offset = line.End
		if line.Start < done {
			continue
		}
		if file.IsMarkdown && !at.inCode && fence.Marker == "" && strings.Contains(text, "```") {
			requests, length := parseChunk(source.Text[line.Start:part.End])
			if requests != nil && !hiding.inComment(line.Start+len(requests[0].prefix)) {
				done = line.Start + length
				for _, r := range requests {
					e.include(r, file, diag.Range{Start: line.Start, End: done}, place{prefix: at.prefix + r.prefix}, hiding, chain)
				}
				continue
			}
		}
		r, isRequest := parse(text)
		inCode := at.inCode || fence.Marker != ""
		if !file.IsMarkdown || inCode && (r.byName || file.CodeIsLiteral) {
			isRequest = false
		}
		fence.Read(text)
		if isRequest && !hiding.inComment(line.Start+len(r.prefix)) {
			inner := place{at.prefix + r.prefix, inCode}
			// The text must not end a solution that the line stands in: by a heading, or after a quote's lazy line.
			if !inCode && !strings.Contains(r.prefix, ">") && strings.HasPrefix(previous, ">") {
				inner.prefix += "> "
			}
			if e.include(r, file, line, inner, hiding, chain) {
				continue
			}
		}
		previous = text
		if len(chain) > 1 && sectionMarker.MatchString(text) {
			continue
		}
		e.Replace(source, diag.Range{Start: line.Start, End: line.Start}, at.prefix)
		e.Copy(source, line)
		if !strings.HasSuffix(text, "\n") && len(chain) > 1 {
			e.Replace(source, diag.Range{Start: line.End, End: line.End}, "\n")
		}
	}
}

// include obeys a request, and reports whether that has used up its line.
func (e *expander) include(r request, from File, line diag.Range, at place, hiding *hiding, chain []string) bool {
	offset := line.Start + len(r.prefix)
	fail := func(err error) bool {
		e.Report(from.Source.Errorf(offset, "%s cannot be included: %v", cmp.Or(r.name, r.part), err))
		return true
	}
	path, err := e.find(r, from.Source.Path)
	switch {
	case errors.Is(err, errNoFile) && r.byName: // a picture, or a broken link, which the lesson reports
		return false
	case errors.Is(err, errNoFile) && at.inCode: // it may be an example of the syntax
		e.Report(from.Source.Warningf(offset, "%s cannot be included: %v, so this line shows as code", r.name, err))
		return false
	case err != nil:
		return fail(err)
	}
	link := path
	if r.part != "" {
		link += "#" + r.part
	}
	if slices.Contains(chain, link) {
		return fail(fmt.Errorf("these include each other in a circle: %s → %s", strings.Join(chain, " → "), link))
	}
	if e.includes++; e.includes > maxIncludes || e.Len() > maxBytes {
		return fail(fmt.Errorf("a lesson may grow to %d MB, by at most %d includes", maxBytes>>20, maxIncludes))
	}
	file, err := e.Open(path)
	if err != nil {
		return fail(err)
	}
	part, err := r.choose(file)
	if err == nil {
		err = e.checkShown(file, part, at)
	}
	if err != nil {
		return fail(err)
	}

	if !at.inCode && !strings.Contains(at.prefix, ">") &&
		headingLine.MatchString(file.Source.Text[part.Start:part.End]) &&
		hiding.inSolution(offset) {
		at.prefix += "> "
	}
	// The line's own prefix may open an item of a list, which the included lines then go on with.
	first := at.prefix
	at.prefix = listMarker.ReplaceAllStringFunc(first, blanked)
	if !at.inCode {
		e.Replace(from.Source, line, strings.TrimRight(first, " \t")+"\n")
		defer e.Replace(from.Source, line, strings.TrimRight(at.prefix, " \t")+"\n")
	}
	e.expand(file, part, at, append(slices.Clip(chain), link))
	return true
}

var listMarker = regexp.MustCompile(`[-*+]|\d+[.)]`)

func blanked(text string) string { return strings.Repeat(" ", len(text)) }

// checkShown refuses text that would lose what hides it: a part cut out of a comment or a withheld solution, or
// Markdown that hides something and is shown as code.
func (e *expander) checkShown(file File, part diag.Range, at place) error {
	if !file.IsMarkdown || !at.inCode && part.Start == file.Body {
		return nil
	}
	hiding := newHiding(file)
	ranges := hiding.hidden
	if e.Withholds {
		ranges = hiding.hiddenOrWithheld
	}
	for _, r := range ranges() {
		if r.Start < part.Start && part.Start < r.End || at.inCode && r.Start < part.End && part.Start < r.End {
			return fmt.Errorf("that would show what is hidden or withheld at %s", file.Source.Place(r.Start))
		}
	}
	return nil
}

func parseFile(file File, solutions markdown.Solutions) *markdown.Document {
	options := markdown.Options{Solutions: solutions, IsFigure: func(string) bool { return true }}
	return dialect.Parser.Parse(file.Source, file.Body, markdown.Title{}, options)
}

// hiding knows what a file keeps from readers. It parses the file only if it is asked.
type hiding struct {
	text                     string
	hidden, hiddenOrWithheld func() []diag.Range
}

func newHiding(file File) *hiding {
	unpublished := func(solutions markdown.Solutions) func() []diag.Range {
		return sync.OnceValue(func() []diag.Range { return parseFile(file, solutions).Unpublished() })
	}
	return &hiding{file.Source.Text, unpublished(markdown.SolutionsShown), unpublished(markdown.SolutionsMarked)}
}

var hiddenBox = regexp.MustCompile(`^[\s>]*(?::::|<div\b)`)

// inComment is false in a hidden box, which is where Quarto's authors include their macros.
func (h *hiding) inComment(offset int) bool {
	return slices.ContainsFunc(h.hidden(), func(r diag.Range) bool {
		return r.Start <= offset && offset < r.End && !hiddenBox.MatchString(h.text[r.Start:r.End])
	})
}

func (h *hiding) inSolution(offset int) bool {
	holds := func(r diag.Range) bool { return r.Start <= offset && offset < r.End }
	return slices.ContainsFunc(h.hiddenOrWithheld(), holds)
}
