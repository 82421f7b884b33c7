package tex

import (
	"fmt"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex/lex"
)

// linkMark is the \htmlData key of a reference. It is a noncharacter that is dropped from all input,
// so no author can write it.
const linkMark = '\ufdd0'

// A rewritten formula is in the dialect that KaTeX knows.
type rewritten struct {
	cleaned edited   // the formula after [clean]
	body    edited   // cleaned, rewritten
	tags    []string // the numbers that it shows, from the top
}

// origin maps an offset in the body to [Formula.TeX].
func (r rewritten) origin(offset int) int { return r.cleaned.origin(r.body.origin(offset)) }

func rewrite(f Formula) (rewritten, *diag.Fault) {
	if len(f.TeX) > maxFormulaBytes {
		return rewritten{}, diag.Faultf(0, "the formula is longer than the limit of %d KB", maxFormulaBytes>>10).
			WithFix("split it, or look for a missing closing $")
	}
	cleaned := clean(f.TeX)
	s := scan(cleaned.text)
	if s.TooDeep() {
		return rewritten{}, diag.Faultf(cleaned.origin(s.Start), "braces are nested deeper than the limit of %d levels",
			lex.MaxDepth)
	}
	var edits []edit
	labels, refs, labelledRow := 0, 0, -1
	for _, m := range s.marks {
		switch m.command {
		case `\label`:
			if err := checkLabel(f.Display, m.row == labelledRow); err != nil {
				return rewritten{}, err.Shifted(cleaned.origin(m.start))
			}
			m.text = " "
			if r := &s.rows[m.row]; !r.tagged && labels < len(f.Numbers) && f.Numbers[labels] != "" {
				*r = row{tag: f.Numbers[labels], tagged: true}
				m.text = `\tag{` + textMode(r.tag) + `}`
			}
			labels, labelledRow = labels+1, m.row
		case `\eqref`, `\ref`:
			number := referenceText(f.Links, refs, m.command == `\ref`)
			m.text = fmt.Sprintf(`{\htmlData{%c=%d}{%s}}`, linkMark, refs, number)
			refs++
		}
		edits = append(edits, edit{m.start, m.end, m.text})
	}
	if f.Display {
		edits = withoutWrapper(cleaned.text, edits)
	}
	r := rewritten{cleaned: cleaned, body: applyEdits(cleaned.text, edits)}
	for _, row := range s.rows {
		if row.tagged {
			r.tags = append(r.tags, parenthesize(row.tag, row.bare))
		}
	}
	return r, nil
}

func checkLabel(display, rowHasLabel bool) *diag.Fault {
	switch {
	case !display:
		return diag.Faultf(0, `\label works only in display math`).WithFix(displayFix)
	case rowHasLabel:
		return diag.Faultf(0, `a second \label for the same number`).
			WithFix(`keep one, or use \begin{align} or \begin{gather}, where each row can have its own`)
	}
	return nil
}

// referenceText is the number of a reference in TeX, or ?? if it has no link.
func referenceText(links []Link, index int, bare bool) string {
	number := "??"
	if index < len(links) {
		number = textMode(links[index].Text)
	}
	return `\text{` + parenthesize(number, bare) + "}"
}

func parenthesize(number string, bare bool) string {
	if bare {
		return number
	}
	return "(" + number + ")"
}

var textEscaper = strings.NewReplacer("#", `\#`, "%", `\%`, "&", `\&`, "_", `\_`, "^", `\textasciicircum{}`)

// textMode prepares a number for \text. One with a command or math in it is a \tag's argument, and TeX already.
func textMode(number string) string {
	if strings.ContainsAny(number, `\$`) {
		return number
	}
	return textEscaper.Replace(number)
}
