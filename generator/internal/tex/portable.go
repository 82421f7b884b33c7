package tex

import (
	"slices"
	"strings"

	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

// localCommands mean something only on a page of the course.
var localCommands = []string{`\htmlData`, `\label`, `\eqref`, `\ref`}

// groupCommands act on all of their group, which so has to stay one.
var groupCommands = strings.Fields(`\over \choose \atop \color \rm \bf \it
	\displaystyle \textstyle \scriptstyle \small \large`)

// portable is the formula in TeX that renders anywhere: with its macros written out, references as their numbers,
// and no labels or linked terms. Macros that cannot be written out are defined in front of it.
func (r *request) portable() string {
	source := r.cleaned.text
	isLocal := func(command string) bool { return strings.Contains(source, command) }
	isMet := func(u use) bool { return u.via != "" }
	if !slices.ContainsFunc(r.uses, isMet) && !slices.ContainsFunc(localCommands, isLocal) {
		return r.TeX
	}

	var definitions []macro.Definition
	var preamble strings.Builder
	for _, u := range r.uses {
		definitions = append(definitions, u.Definition)
		if isMet(u) {
			preamble.WriteString(strings.Replace(u.Source, `\gdef`, `\def`, 1) + "\n") // MathJax has no \gdef
		}
	}
	tokens, ok := macro.Expand(macro.Split(source), definitions)
	if !ok || definesMacros(source) {
		tokens = macro.Split(preamble.String() + source)
	}
	return macro.Join(withoutLocalCommands(tokens, r.Links))
}

func definesMacros(source string) bool {
	for l := (lex.Lexer{Source: source}); l.Next() != ""; {
		if _, ok := macro.Read(&l); ok {
			return true
		}
	}
	return false
}

func withoutLocalCommands(tokens []macro.Token, links []Link) (kept []macro.Token) {
	for refs := 0; len(tokens) > 0; {
		command := tokens[0]
		tokens = tokens[1:]
		if !slices.Contains(localCommands, command.Text) {
			kept = append(kept, command)
			continue
		}
		_, tokens = macro.CutArgument(tokens)
		switch command.Text {
		case `\htmlData`:
			term, rest := macro.CutArgument(tokens)
			if needsGroup(kept, term, rest) {
				kept = append(kept, macro.Token{Space: command.Space})
				continue
			}
			tokens = slices.Concat(term, rest)
			tokens[0].Space = command.Space
		case `\eqref`, `\ref`:
			command.Text = referenceText(links, refs, command.Text == `\ref`)
			refs++
			kept = append(kept, command)
		}
	}
	return kept
}

// needsGroup reports whether a term would mean something else without its braces.
func needsGroup(before, term, after []macro.Token) bool {
	isScript := func(t macro.Token) bool { return t.Text == "^" || t.Text == "_" || t.Text == "'" }
	actsOnGroup := func(t macro.Token) bool { return slices.Contains(groupCommands, t.Text) }
	return len(term) == 0 || len(before) > 0 && isScript(before[len(before)-1]) ||
		len(after) > 0 && isScript(after[0]) || slices.ContainsFunc(term, actsOnGroup)
}
