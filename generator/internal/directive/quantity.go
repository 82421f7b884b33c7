package directive

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/directive/result"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/expression"
	"urok/generator/internal/locale"
)

// Quantity is a computed <<value …>> or <<answer …>>.
type Quantity struct {
	loc    *locale.Locale
	answer bool
	digits int
	expr   *expression.Expr
	reads  []reference // one for each variable of expr

	number float64
	why    estimator.Reason
}

// Text is the number as the language writes it, or a dash.
func (q *Quantity) Text() string { return q.loc.Number(q.number, q.digits) }

// TeX is the number for use inside a formula.
func (q *Quantity) TeX() string { return q.loc.TeXNumber(q.number, q.digits) }

// IsAnswer reports whether q is an <<answer …>>, which needs answer.js.
func (q *Quantity) IsAnswer() bool { return q.answer }

// Follows reports whether a reader can change q by moving the controls of f.
func (q *Quantity) Follows(f *Figure) bool {
	if f == nil || !slices.ContainsFunc(q.reads, func(r reference) bool { return r.figure == f }) {
		return false
	}
	if f.slides() {
		for frame := range f.frames {
			if x, _ := q.evaluate(f, frame); q.loc.Number(x, q.digits) != q.Text() {
				return true
			}
		}
	}
	return f.widget() != nil
}

// HTML is the value, a dash with its reason, or the answer's field.
// within is the figure in whose caption it stands, or nil.
func (q *Quantity) HTML(within *Figure) template.HTML {
	if q.answer {
		return q.field()
	}
	var why string
	if q.why != "" {
		why = `<small class="why">` + html.EscapeString(result.Explain(q.why, q.loc)) + `</small>`
	}
	plain := `<span class="value">` + q.Text() + `</span>` + why
	if !q.Follows(within) {
		return template.HTML(plain)
	}
	program, ok := q.program(within)
	if !ok {
		return template.HTML(`<span class="starting-state" data-note="` + html.EscapeString(q.loc.T("starting.state")) + `">` + plain + `</span>`)
	}
	return template.HTML(fmt.Sprintf(`<span class="value" data-live="%s" data-digits="%d">%s</span>%s`, html.EscapeString(program), q.digits, q.Text(), why))
}

// program is q in the postfix notation that a widget's script evaluates, with the widget's values as $NAME
// and those of other figures as numbers.
func (q *Quantity) program(widget *Figure) (string, bool) {
	tokens, ok := q.expr.Postfix()
	if !ok || widget.widget() == nil {
		return "", false
	}
	operands := map[string]string{}
	for i, variable := range q.expr.Variables() {
		read := q.reads[i]
		operand := "$" + read.name
		if read.figure != widget {
			x := read.figure.frames[0].Find(read.name).Numbers[read.element]
			if math.IsNaN(x) {
				return "", false
			}
			operand = syntax.FormatNumber(x)
		}
		operands["$"+variable.Name] = operand
	}
	for i, token := range tokens {
		if operand, ok := operands[token]; ok {
			tokens[i] = operand
		}
	}
	return strings.Join(tokens, " "), true
}

// field is the input that answer.js checks. Without the script, its pattern still ticks the number as shown.
func (q *Quantity) field() template.HTML {
	rounded, unit := locale.Round(q.number, q.digits)
	pattern := strings.NewReplacer(`\.`, "[.,]", "-", `[\-−]`).Replace(regexp.QuoteMeta(strconv.FormatFloat(rounded, 'f', -1, 64)))
	text := func(key string, args ...string) string { return html.EscapeString(q.loc.T(key, args...)) }
	return template.HTML(fmt.Sprintf(`<span class="answer" data-answer="%s" data-tolerance="%s" data-right="%s" data-wrong="%s" data-close="%s" data-unread="%s">`+
		`<input type="text" size="8" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done" placeholder="?" pattern="\s*%s\s*" aria-label="%s">`+
		`<span class="verdict" aria-live="polite"></span></span>`,
		syntax.FormatNumber(rounded), syntax.FormatNumber(unit/2),
		text("answer.right"), text("answer.wrong"), text("answer.close", strconv.Itoa(q.digits)), text("answer.unread"),
		pattern, text("answer.label")))
}
