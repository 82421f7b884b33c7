package plot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// formulaPattern finds \$, or a formula between dollars or \( \). As in prose, a dollar with a space on its inner side,
// or a closing one before a digit, is money.
var formulaPattern = regexp.MustCompile(
	`\\\$|\$\$([^$]+)\$\$|\\\((.+?)\\\)|\$((?:[^\s$\\]|\\.)(?:(?:[^$\\]|\\.)*(?:[^\s$\\]|\\.))?)\$(\d?)`,
)

// label reads a text that may hold formulas.
func (r *reader) label(n syntax.Node, what string) string {
	label := bind.Text(r.a, n, what)
	if _, known := r.typeset[label]; known || !strings.ContainsAny(label, `$\`) {
		return label
	}
	var text chart.RichText
	done := 0
	for _, match := range formulaPattern.FindAllStringSubmatchIndex(label, -1) {
		group := slices.IndexFunc([]int{match[2], match[4], match[6]}, func(at int) bool { return at >= 0 })
		if group < 0 {
			text, done = append(text, chart.Plain(label[done:match[0]]+"$")...), match[1]
		}
		if group < 0 || match[9] > match[8] {
			continue
		}
		start, end := match[2*group+2], match[2*group+3]
		markup, fault := r.a.Surroundings.Typeset(label[start:end])
		if fault != nil {
			r.a.Add(fault.Shifted(cmp.Or(n.Start, n.Offset) + start))
			return label
		}
		text, done = slices.Concat(text, chart.Plain(label[done:match[0]]), chart.Formula(markup)), match[1]
	}
	r.typeset[label] = append(text, chart.Plain(label[done:])...)
	return label
}

// plain is a label for a place that takes no formulas.
func (p *Plot) plain(label string) string {
	if text, ok := p.typeset[label]; ok {
		return text.String()
	}
	return label
}
