package tex

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex/macro"
)

// A request is a formula made ready for KaTeX, with what is needed to interpret the answer.
type request struct {
	Formula
	rewritten
	uses   []use
	recent []macro.Definition // the latest definitions in scope, for suggestions
	input  input
}

// input is all that KaTeX is told about a formula.
type input struct {
	source  string // the definitions in use, a line each, then the rewritten formula
	display bool
}

// suggestedMacros keeps suggestions linear in a lesson with thousands of definitions and mistakes.
const suggestedMacros = 200

func newRequest(f Formula, s *scope) (*request, *diag.Fault) {
	r, err := rewrite(f)
	if err != nil {
		return nil, err
	}
	s.moveTo(f.Preamble)
	uses, err := s.usedBy(r.body.text)
	if err != nil {
		err.Offset = r.origin(err.Offset)
		return nil, err
	}
	var definitions strings.Builder
	for _, u := range uses {
		definitions.WriteString(u.Source + "\n")
	}
	return &request{
		Formula: f, rewritten: r, uses: uses,
		recent: s.latest(suggestedMacros),
		input:  input{definitions.String() + r.body.text, f.Display},
	}, nil
}

// finish adds the author's TeX, the row numbers and the links to KaTeX's answer.
// They are left out of the cache, so that formulas that differ only in them share an entry.
func (r *request) finish(a answer) Result {
	markup, failure := a.decode()
	if failure != nil {
		return Result{Err: r.explain(*failure)}
	}
	const annotationStart = `x-tex">` // the end of its tag, which is quicker to find than a "<"
	mathML, rest, _ := strings.Cut(markup, annotationStart)
	if r.Display {
		mathML = withRowNumbers(mathML, r.tags)
	}
	if len(r.body.edits) > 0 {
		rest = withLinks(rest, r.Links)
	}
	if portable := r.portable(); portable != r.TeX {
		mathML = strings.Replace(mathML, "<semantics", `<semantics data-tex="`+html.EscapeString(portable)+`"`, 1)
	}
	return Result{HTML: mathML + annotationStart + html.EscapeString(r.TeX) + rest}
}

// withRowNumbers puts each row's \tag into the MathML. There KaTeX ignores the tag, and leaves a cell for a CSS counter.
func withRowNumbers(mathML string, tags []string) string {
	const counterCell = `<mtd class ="mml-eqn-num"></mtd>`
	if !strings.Contains(mathML, counterCell) {
		return mathML
	}
	parts := strings.Split(mathML, counterCell)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, part := range parts[1:] {
		number := ""
		if len(tags) == len(parts)-1 { // or else a macro hides a \tag, and the order is unknown
			number = html.EscapeString(tags[i])
		}
		fmt.Fprintf(&out, "<mtd><mtext>%s</mtext></mtd>%s", number, part)
	}
	return out.String()
}

// withLinks turns the spans that carry linkMark into links. They are out of the tab order, because
// they sit in the half of a formula that is hidden from screen readers.
func withLinks(markup string, links []Link) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(markup, ` data-`+string(linkMark)+`="`)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		number, after, _ := strings.Cut(after, `"`)
		attributes, after, _ := strings.Cut(after, ">")
		out.WriteString(attributes + ">")
		markup = after
		if i, err := strconv.Atoi(number); err == nil && 0 <= i && i < len(links) && links[i].URL != "" {
			end := spanContentEnd(after)
			fmt.Fprintf(&out, `<a href="%s" tabindex="-1">%s</a>`, html.EscapeString(links[i].URL), after[:end])
			markup = after[end:]
		}
	}
}

// spanContentEnd finds the first </span> that closes no span of markup.
func spanContentEnd(markup string) int {
	depth := 0
	for at := range len(markup) {
		if strings.HasPrefix(markup[at:], "<span") {
			depth++
		} else if strings.HasPrefix(markup[at:], "</span") {
			if depth--; depth < 0 {
				return at
			}
		}
	}
	return len(markup)
}
