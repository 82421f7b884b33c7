package translation

import (
	"fmt"
	"index/suffixarray"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/markdown"
)

// Notes lists what is probably a slip of translation: prose left in the other language, and a number, an inline
// formula, a term of the glossary, a solution or a proof that a section has in one twin only.
func Notes(p Pair, source locale.Lang, glossary *Glossary) []diag.Problem {
	c := newComparison(p)
	if c == nil {
		return nil
	}
	for side, lang := range locale.Langs {
		c.problems = append(c.problems, untranslated(c.twins[side], lang)...)
	}
	for row := range c.rows {
		if !c.isPaired(row) {
			continue
		}
		sections := [2]*Section{c.section(0, c.rows[row][0]), c.section(1, c.rows[row][1])}
		reach := c.reach(row)
		c.noteUnshared(row, "the number", unsharedNumbers(sections, reach))
		c.noteUnshared(row, "the formula", unsharedFormulas(sections, reach))
		c.noteTerms(row, reach, source, glossary)
		c.noteSolutionsAndProofs(row, sections, reach)
	}
	return diag.Sorted(c.problems)
}

// reach lists where each side may say what the other's section of a row says: in its own section there,
// and in those that follow it unpaired, which the other twin may have run together with it.
func (c *comparison) reach(row int) (sections [2][]*Section) {
	for r := row; r < len(c.rows) && (r == row || !c.isPaired(r)); r++ {
		for side, index := range c.rows[r] {
			if index != none {
				sections[side] = append(sections[side], c.section(side, index))
			}
		}
	}
	return sections
}

// noteSolutionsAndProofs counts them. Which one was dropped cannot be told, so the note stands at the first.
func (c *comparison) noteSolutionsAndProofs(row int, sections [2]*Section, reach [2][]*Section) {
	for side, section := range sections {
		here, there := solutionsAndProofsByKind(section), solutionsAndProofsByKind(reach[1-side]...)
		for kind, own := range here {
			if len(own) > len(there[kind]) {
				c.note(side, own[0].Offset, "this section has %s, and %s has %d", diag.Plural(len(own), kind),
					c.counterpart(side, row), len(there[kind]))
			}
		}
	}
}

func solutionsAndProofsByKind(sections ...*Section) map[string][]*markdown.Anchor {
	byKind := map[string][]*markdown.Anchor{}
	for _, section := range sections {
		for _, anchor := range section.SolutionsAndProofs {
			byKind[anchor.Role] = append(byKind[anchor.Role], anchor)
		}
	}
	return byKind
}

// mention is a number or a formula that the other twin lacks.
type mention struct {
	offset int
	text   string
	// minor is set if a translator may well leave it out. It counts only if the twin has another in its place.
	minor bool
}

// noteUnshared takes one mention on each side for a single slip, and otherwise lists each side's in one note.
func (c *comparison) noteUnshared(row int, noun string, mentions [2][]mention) {
	if len(mentions[0]) == 1 && len(mentions[1]) == 1 {
		first, second := mentions[0][0], mentions[1][0]
		c.note(1, second.offset, "%s %s is %s in the twin at %s", noun, second.text, first.text, c.place(0, first.offset))
		return
	}
	for side := range mentions {
		major := slices.DeleteFunc(mentions[side], func(m mention) bool { return m.minor })
		if len(major) == 0 {
			continue
		}
		c.note(side, major[0].offset, "%s %s is missing from %s%s", noun, major[0].text, c.counterpart(side, row),
			andOthers(major[1:]))
	}
}

func andOthers(mentions []mention) string {
	const most = 4
	var texts []string
	for _, m := range mentions[:min(len(mentions), most)] {
		texts = append(texts, m.text)
	}
	switch {
	case len(mentions) == 0:
		return ""
	case len(mentions) == 1:
		return ", and so is " + texts[0]
	case len(mentions) > most:
		texts = append(texts, fmt.Sprintf("%d more", len(mentions)-most))
	}
	return ", and so are " + strings.Join(texts[:len(texts)-1], ", ") + " and " + texts[len(texts)-1]
}

func (c *comparison) note(side, offset int, format string, args ...any) {
	c.problems = append(c.problems, c.twins[side].Source.Notef(offset, format, args...))
}

// unsharedFormulas lists the inline formulas of each section that are not even a part of a formula within the other's reach.
func unsharedFormulas(sections [2]*Section, reach [2][]*Section) (mentions [2][]mention) {
	for side, section := range sections {
		_, unlike := pairOff([2][]Formula{section.InlineFormulas, sections[1-side].InlineFormulas}, func(f Formula) string {
			return f.Source.Text
		})
		if len(unlike[0]) == 0 {
			continue
		}
		index := suffixarray.New([]byte(formulaText(reach[1-side])))
		known := func(text string) bool { return index.Lookup([]byte(text), 1) != nil }
		noted := map[string]bool{}
		for _, formula := range unlike[0] {
			tokens := inlineTokens(formula.TeX)
			key := spaced(tokens)
			// Numbers and computed values have comparisons of their own.
			if noted[key] || isNumeral(tokens) || formula.TeX != formula.Source.Text || known(key) {
				continue
			}
			// One twin may name a function that the other only writes: $y = \sin x$ and $\sin x$.
			if len(tokens) > 3 && tokens[1] == "=" && !isNumeral(tokens[2:]) && known("\n"+spaced(tokens[2:])+"\n") {
				continue
			}
			noted[key] = true
			quoted := "$" + strings.Trim(excerpt(strings.Join(strings.Fields(formula.Source.Text), " ")), `"`) + "$"
			mentions[side] = append(mentions[side], mention{formula.offset(), quoted, !slices.ContainsFunc(tokens, isOperator)})
		}
	}
	return mentions
}

// formulaText is all formulas of some sections as one text to search, with the symbols that their prose has without dollars.
func formulaText(sections []*Section) string {
	var b strings.Builder
	b.WriteString("\n")
	for _, section := range sections {
		for _, formula := range section.formulas() {
			b.WriteString(spaced(inlineTokens(formula.TeX)) + "\n")
		}
		for _, paragraph := range section.Paragraphs {
			for run := range strings.FieldsFuncSeq(paragraph.Text, isTranslatableRune) {
				b.WriteString(spaced(inlineTokens(run)) + "\n")
			}
		}
	}
	return b.String()
}

// formulas lists a section's inline formulas, then its display ones.
func (s *Section) formulas() []Formula {
	all := slices.Clone(s.InlineFormulas)
	for _, item := range s.Items {
		if formula, ok := item.(Formula); ok {
			all = append(all, formula)
		}
	}
	return all
}

// spaced joins tokens so that one list is a part of another exactly when its text is.
func spaced(tokens []string) string {
	return " " + strings.Join(tokens, " ") + " "
}

// layoutTokens change how a formula looks, not what it says.
var layoutTokens = strings.Fields(`{ } & \left \right \big \bigl \bigr \Big \Bigl \Bigr \displaystyle \limits`)

// inlineTokens is looser than significantTokens, as a note must be worth reading.
func inlineTokens(tex string) []string {
	tokens := slices.DeleteFunc(significantTokens(tex), func(token string) bool {
		return slices.Contains(layoutTokens, token)
	})
	for i, token := range tokens {
		switch token {
		case ",", ";": // 0,5 and (0,5; 1) are Russian for 0.5 and (0.5, 1)
			tokens[i] = "."
		case "×", "*", `\cdot`:
			tokens[i] = `\times`
		}
	}
	return tokens
}

func isNumeral(tokens []string) bool {
	return strings.Trim(strings.Join(tokens, ""), `0123456789.-+\%`) == ""
}

var operators = strings.Fields(
	`= < > + - / \le \leq \leqslant \ge \geq \geqslant \ne \neq \approx \sim \propto \in \to \times \pm \frac \tfrac \dfrac \sqrt \sum \prod \int`,
)

func isOperator(token string) bool { return slices.Contains(operators, token) }
