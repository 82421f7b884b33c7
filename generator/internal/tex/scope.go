package tex

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
)

// A scope indexes the macros of a course and of a lesson so far. A formula is typeset, and cached,
// with only those it can reach: the others cost it nothing, and editing them leaves it in the cache.
type scope struct {
	macros      Macros
	preamble    string // as far as it is indexed
	definitions []definition
	ends        []int            // of each definition in preamble; 0 for the course's
	now         int              // how many definitions the current formula sees
	byName      map[string][]int // into definitions, ascending
	implicit    []string         // the defined names that KaTeX uses by itself, such as \arraystretch
}

func newScope(macros Macros) *scope {
	s := &scope{macros: macros, byName: map[string][]int{}}
	for _, name := range slices.Sorted(maps.Keys(macros)) {
		s.add(courseDefinition(name, macros[name]), 0)
	}
	return s
}

// moveTo takes a formula's preamble. Those of one lesson are prefixes of each other, so each
// definition is read once, in whatever order the formulas come.
func (s *scope) moveTo(preamble string) {
	if !strings.HasPrefix(s.preamble, preamble) {
		if !strings.HasPrefix(preamble, s.preamble) {
			*s = *newScope(s.macros)
		}
		for l := (lexer{src: preamble, end: len(s.preamble)}); l.next() != ""; {
			if d, ok := readDefinition(&l); ok {
				s.add(d, l.end)
			}
		}
		s.preamble = preamble
	}
	s.now = sort.SearchInts(s.ends, len(preamble)+1)
}

// latest returns up to n of the definitions in force, the last made.
func (s *scope) latest(n int) []definition { return s.definitions[max(s.now-n, 0):s.now] }

func (s *scope) add(d definition, end int) {
	earlier := s.byName[d.name]
	if d.weak && earlier != nil {
		return
	}
	if earlier == nil && !d.broken && usedByKaTeX(d.name) {
		s.implicit = append(s.implicit, d.name)
	}
	s.byName[d.name] = append(earlier, len(s.definitions))
	s.definitions, s.ends = append(s.definitions, d), append(s.ends, end)
}

func usedByKaTeX(name string) bool {
	isWord := len(name) > 1 && name[0] == '\\' && isLetter(name[1])
	return !isWord || katexMentions()[name] > 1
}

// A use is a definition that a formula reaches.
type use struct {
	definition
	offset int    // of the token in the formula that leads to it
	via    string // that token; empty if only KaTeX's own macros may lead to it
}

// reach returns the definitions that body can reach, in the order in which they were made.
func (s *scope) reach(body string) ([]use, *Error) {
	if s.now == 0 {
		return nil, nil
	}
	w := walk{scope: s, seen: map[binding]bool{}, uses: map[int]use{}}
	for l := (lexer{src: body}); l.next() != ""; {
		w.offset, w.via = l.start, body[l.start:l.end]
		if w.follow(w.via, s.now); w.err != nil {
			return nil, w.err
		}
	}
	w.offset, w.via = 0, ""
	for _, name := range s.implicit {
		w.follow(name, s.now)
	}
	uses := make([]use, 0, len(w.uses))
	for _, index := range slices.Sorted(maps.Keys(w.uses)) {
		uses = append(uses, w.uses[index])
	}
	return uses, w.err
}

// A binding is a definition as seen at a moment, when only so many definitions had been made.
type binding struct{ index, moment int }

type walk struct {
	*scope
	offset int
	via    string
	seen   map[binding]bool
	uses   map[int]use
	bytes  int
	err    *Error
}

// follow visits what name meant at the given moment, and all that it leads to.
func (w *walk) follow(name string, moment int) {
	versions := w.byName[name]
	made := sort.SearchInts(versions, moment)
	if made == 0 || w.err != nil || w.seen[binding{versions[made-1], moment}] {
		return
	}
	index := versions[made-1]
	w.seen[binding{index, moment}] = true
	d := w.definitions[index]
	w.bytes += len(d.source)
	switch {
	case d.broken:
		w.err = &Error{
			Offset:  w.offset,
			Message: fmt.Sprintf("the macro %s in course.yaml cannot be read", d.name),
			Fix:     "balance its braces",
		}
	case w.bytes > maxMacroBytes:
		w.err = &Error{
			Offset:  w.offset,
			Message: fmt.Sprintf("the macros that the formula uses are longer than the limit of %d KB", maxMacroBytes>>10),
		}
	}
	if _, known := w.uses[index]; !known {
		w.uses[index] = use{d, w.offset, w.via}
	}
	if d.eager {
		moment = index
	}
	for l := (lexer{src: d.body}); l.next() != ""; {
		// What \let copies is expanded only now, and what \edef copies was expanded then.
		w.follow(d.body[l.start:l.end], moment)
		w.follow(d.body[l.start:l.end], w.now)
	}
}
