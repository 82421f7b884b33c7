package tex

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

// A scope lists the macro definitions of a course, and then those of one lesson, in order.
//
// KaTeX is given only the definitions that a formula uses, directly or through other macros. So the other
// definitions cost the formula no time, and editing them does not change its cache key.
type scope struct {
	macros      Macros
	preamble    string // the longest preamble read so far
	definitions []macro.Definition
	ends        []int            // where each definition ends in preamble; 0 for those of the course
	visible     int              // how many of definitions stand before the current formula
	byName      map[string][]int // the indexes of each name's definitions, ascending
	// defined names that KaTeX reads even if a formula does not mention them, such as \arraystretch
	implicit []string
}

func newScope(macros Macros) *scope {
	s := &scope{macros: macros, byName: map[string][]int{}}
	for _, name := range slices.Sorted(maps.Keys(macros)) {
		s.add(macro.FromSettings(name, clean(macros[name]).text), 0)
	}
	return s
}

// moveTo makes the definitions of a formula's preamble the visible ones. Within a lesson each preamble
// continues the one before, so only the new part is read. A preamble of another lesson starts the scope anew.
func (s *scope) moveTo(preamble string) {
	if alreadyRead := strings.HasPrefix(s.preamble, preamble); !alreadyRead {
		if !strings.HasPrefix(preamble, s.preamble) {
			*s = *newScope(s.macros)
		}
		for l := (lex.Lexer{Source: preamble, End: len(s.preamble)}); l.Next() != ""; {
			if d, ok := macro.Read(&l); ok {
				s.add(d, l.End)
			}
		}
		s.preamble = preamble
	}
	s.visible = sort.SearchInts(s.ends, len(preamble)+1)
}

// latest returns the last n visible definitions.
func (s *scope) latest(n int) []macro.Definition { return s.definitions[max(s.visible-n, 0):s.visible] }

func (s *scope) add(d macro.Definition, end int) {
	earlier := s.byName[d.Name]
	if d.Weak && earlier != nil {
		return
	}
	if earlier == nil && !d.Broken && usedByKaTeX(d.Name) {
		s.implicit = append(s.implicit, d.Name)
	}
	s.byName[d.Name] = append(earlier, len(s.definitions))
	s.definitions = append(s.definitions, d)
	s.ends = append(s.ends, end)
}

// lookUp returns the index of name's last definition among the first count definitions.
func (s *scope) lookUp(name string, count int) (index int, found bool) {
	indexes := s.byName[name]
	n := sort.SearchInts(indexes, count)
	if n == 0 {
		return 0, false
	}
	return indexes[n-1], true
}

// usedByKaTeX reports whether KaTeX's own macros may expand to name.
// For a sign such as ~, an environment or a colour it cannot tell, and says yes.
func usedByKaTeX(name string) bool {
	return !lex.IsWord(name) || katexMentions()[name] > 1
}

// A use is a definition that a formula needs.
type use struct {
	macro.Definition
	offset int    // of the token in the formula that leads to it
	via    string // that token; empty if only KaTeX's own macros may lead to it
}

// usedBy returns the definitions that a formula needs, in the order in which they were made.
func (s *scope) usedBy(formula string) ([]use, *diag.Fault) {
	if s.visible == 0 {
		return nil, nil
	}
	c := useCollector{scope: s, visited: map[visit]bool{}, uses: map[int]use{}}
	for c.offset, c.via = range lex.Tokens(formula) {
		c.collect(c.via, s.visible)
	}
	c.offset, c.via = 0, ""
	for _, name := range s.implicit {
		c.collect(name, s.visible)
	}
	if c.err != nil {
		return nil, c.err
	}
	uses := make([]use, 0, len(c.uses))
	for _, index := range slices.Sorted(maps.Keys(c.uses)) {
		uses = append(uses, c.uses[index])
	}
	return uses, nil
}

// A useCollector searches depth first from a formula's tokens through the bodies of definitions.
type useCollector struct {
	*scope
	offset  int    // of the formula's token that the search started from
	via     string // that token
	visited map[visit]bool
	uses    map[int]use // by the index of the definition
	bytes   int
	err     *diag.Fault
}

// A visit is a definition, with how many definitions its body was looked up in.
type visit struct{ index, count int }

// collect adds name's last definition among the first count, and all that its body needs.
func (c *useCollector) collect(name string, count int) {
	index, found := c.lookUp(name, count)
	if !found || c.err != nil || c.visited[visit{index, count}] {
		return
	}
	c.visited[visit{index, count}] = true
	d := c.definitions[index]
	c.bytes += len(d.Source)
	switch {
	case d.Broken:
		c.err = diag.Faultf(c.offset, "the macro %s in course.yaml cannot be read", d.Name).WithFix("balance its braces")
	case c.bytes > maxMacroBytes:
		c.err = diag.Faultf(c.offset, "the macros that the formula uses are longer than the limit of %d KB",
			maxMacroBytes>>10)
	}
	if _, known := c.uses[index]; !known {
		c.uses[index] = use{d, c.offset, c.via}
	}
	if d.Eager {
		count = index
	}
	for _, token := range lex.Tokens(d.Body) {
		// Below \let or \edef, a name can be needed in two meanings: \edef expanded it when the definition
		// was made, while \let copied it unexpanded, so that it means what it does at the formula.
		c.collect(token, count)
		c.collect(token, c.visible)
	}
}
