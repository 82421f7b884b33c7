package directive

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
)

// demand is the [catalogue.Demand] on a figure. It is read off the lesson's text, and so is known before anything is
// computed. A mention that reads nothing, as in a block of code, only costs time.
type demand struct {
	figure *Figure
	lesson Surroundings
}

func (d demand) Reads(names ...string) bool {
	const name = "(?:[\\pL\\pN_]+|`[^`]*`)"
	value := `(?:` + name + `\.)?(?i:` + strings.Join(names, "|") + `)\b`
	isShown := regexp.MustCompile(`^` + value)
	if slices.ContainsFunc(d.figure.rows,
		func(row syntax.Node) bool { return isShown.MatchString(typed.Plain(row.Text)) }) {
		return true
	}
	isRead := regexp.MustCompile(regexp.QuoteMeta(typed.Plain(d.figure.ID)) + `\.` + value)
	return slices.ContainsFunc(append([]string{d.lesson.Source}, d.lesson.texts...), func(text string) bool {
		return isRead.MatchString(norm.NFC.String(typed.Plain(text)))
	})
}

func (d demand) IsData() bool {
	readsIt := func(text string) bool { return norm.NFC.String(DataName(text)) == d.figure.ID }
	return slices.ContainsFunc(d.lesson.texts, readsIt)
}

func (d demand) IsAlone() bool { return d.lesson.Source == "" }
