package directive

import (
	"fmt"
	"html"
	"html/template"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

// answerErrors is how many standard errors a reader's exact answer may lie from a sampled number.
const answerErrors = 3

// Quantity is a computed <<value …>> or <<answer …>>.
type Quantity struct {
	// Parenthesised puts parentheses round the number in HTML.
	Parenthesised bool

	loc    *locale.Locale
	answer bool
	digits int
	value  result.Value

	parsed  syntax.Directive
	figures Figures
	expr    *bind.Expression
	reads   []bind.Reference // one for each variable of expr
}

// Text is the number as the language writes it, or a dash.
func (q *Quantity) Text() string { return q.value.Joined(q.digits, q.loc) }

// TeX is the value for use inside a formula.
func (q *Quantity) TeX() string { return asTeX(q.value, q.digits, q.loc) }

// Compound reports whether the number is written with a minus sign, and whether with a power of ten.
// An operator beside it may then seem to apply to a part of it.
func (q *Quantity) Compound() (negative, scaled bool) {
	if q.value.Index != nil {
		return false, false
	}
	x, _ := q.value.Rounded(0, q.digits)
	return x < 0, locale.HasPower(x, q.digits)
}

// IsAnswer reports whether q is an <<answer …>>, which needs answer.js.
func (q *Quantity) IsAnswer() bool { return q.answer }

// Follows reports whether a reader can change q by moving the controls of f.
func (q *Quantity) Follows(f *Figure) bool {
	if f == nil || !slices.ContainsFunc(q.reads, func(r bind.Reference) bool { return r.ID == f.ID }) {
		return false
	}
	if f.slides() {
		first := q.textAt(f, f.frames[0])
		return slices.ContainsFunc(f.frames[1:], func(other frame) bool { return q.textAt(f, other) != first })
	}
	return slices.ContainsFunc(q.reads, f.moves)
}

// moves reports whether the figure's widget changes a value: all that it computes, and the inputs that have a slider.
func (f *Figure) moves(r bind.Reference) bool {
	if f.widget() == nil || r.ID != f.ID {
		return false
	}
	name := f.frames[0].Find(r.Name).Name
	return slices.Contains(f.spec.Values, name) || slices.ContainsFunc(f.widget().Sliders, func(s result.Slider) bool {
		return s.Name == name
	})
}

// textAt is q, to all its digits, if f stood at another frame.
func (q *Quantity) textAt(f *Figure, other frame) string {
	figures := maps.Clone(q.figures)
	figures[f.ID] = &Figure{spec: f.spec, frames: []frame{other}}
	if v, ok := q.valueIn(figures); ok {
		return v.Joined(q.digits, q.loc)
	}
	return locale.Undefined // the sweep has shortened a list
}

// HTML is the value, a dash with its reason, or the answer's field.
// within is the figure in whose caption it stands, or nil.
func (q *Quantity) HTML(within *Figure) template.HTML {
	if q.answer {
		return q.field()
	}
	if q.Parenthesised {
		return "(" + q.span(within) + ")"
	}
	return q.span(within)
}

func (q *Quantity) span(within *Figure) template.HTML {
	var why string
	if q.value.Why != "" {
		why = `<small class="why">` + html.EscapeString(result.Explain(q.value.Why, q.loc)) + `</small>`
	}
	plain := `<span class="value">` + html.EscapeString(q.Text()) + `</span>` + why
	if !q.Follows(within) {
		return template.HTML(plain)
	}
	program, ok := q.program(within)
	if !ok {
		return template.HTML(`<span class="starting-state" data-note="` +
			html.EscapeString(q.loc.T("starting.state")) + `">` + plain + `</span>`)
	}
	return template.HTML(fmt.Sprintf(`<span class="value" data-live="%s" data-digits="%d">%s</span>%s`,
		html.EscapeString(program), q.digits, html.EscapeString(q.Text()), why))
}

// program is q in the postfix notation that a widget's script evaluates, with the values that the widget
// moves as $NAME and the others as numbers.
func (q *Quantity) program(widget *Figure) (string, bool) {
	tokens, ok := q.expr.Postfix()
	if !ok || widget.widget() == nil {
		return "", false
	}
	operands := map[string]string{}
	for i, variable := range q.expr.Variables() {
		operand := "$" + typed.Keyword(q.reads[i].Name)
		if !widget.moves(q.reads[i]) {
			x := q.expr.Inputs[i].Numbers[0]
			if math.IsNaN(x) || widget.withholds { // x may be an answer, and the page shows only what comes of it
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
	rounded, unit := q.value.Rounded(0, q.digits)
	pattern := strings.NewReplacer(".", "[.,]", "-", `[\-−]`).Replace(strconv.FormatFloat(rounded, 'f', -1, 64))
	text := func(key string, args ...string) string { return html.EscapeString(q.loc.T(key, args...)) }
	return template.HTML(fmt.Sprintf(`<span class="answer" data-answer="%s" data-tolerance="%s" `+
		`data-right="%s" data-wrong="%s" data-close="%s" data-digits="%s" data-unread="%s">`+
		`<input type="text" size="8" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done" `+
		`placeholder="?" pattern="\s*%s\s*" aria-label="%s">`+
		`<span class="verdict" aria-live="polite"></span></span>`,
		syntax.FormatNumber(rounded), syntax.FormatNumber(unit/2+answerErrors*q.value.StdErr(0)),
		text("answer.right"), text("answer.wrong"), text("answer.close"), text("answer.digits", strconv.Itoa(q.digits)),
		text("answer.unread"), pattern, text("answer.label")))
}
