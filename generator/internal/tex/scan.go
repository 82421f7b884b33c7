package tex

import (
	"regexp"
	"strings"

	"urok/generator/internal/tex/lex"
	"urok/generator/internal/tex/macro"
)

// Outline is what a formula means to the rest of its course. Offsets count bytes into the formula.
type Outline struct {
	Labels []Label
	Refs   []Ref
	Tags   []string // the argument of each \tag, with a \label or without
	// Definitions are the formula's top-level \def, \newcommand and the like, ready to be appended
	// to [Formula.Preamble].
	Definitions string
}

// Label is a \label.
type Label struct {
	Name string
	// Tag is the argument of the \tag or \tag* in the same row, if there is one.
	Tag    string
	Offset int
}

// Ref is an \eqref or a \ref.
type Ref struct {
	Name   string
	Offset int
	// Bare is set for \ref, which has no parentheses.
	Bare bool
}

// Scan outlines a formula without running it. Mistakes are left for [Engine.Typeset] to report.
func Scan(src string) Outline {
	if len(src) > maxFormulaBytes || !strings.Contains(src, `\`) {
		return Outline{}
	}
	cleaned := clean(src)
	s := scan(cleaned.text)
	outline := Outline{Definitions: string(s.definitions)}
	for _, row := range s.rows {
		if row.tagged {
			outline.Tags = append(outline.Tags, row.tag)
		}
	}
	for _, m := range s.marks {
		offset := cleaned.origin(m.start)
		switch m.command {
		case `\label`:
			outline.Labels = append(outline.Labels, Label{m.name, s.rows[m.row].tag, offset})
		case `\eqref`, `\ref`:
			outline.Refs = append(outline.Refs, Ref{m.name, offset, m.command == `\ref`})
		}
	}
	return outline
}

// A mark is a piece of a formula that has to be rewritten for KaTeX.
type mark struct {
	command    string // \label, \eqref, \ref, or empty where text is the replacement
	name, text string
	start, end int
	row        int
}

// A row has at most one number. It is a whole formula, or one line of align or the like.
type row struct {
	tag          string
	tagged, bare bool
}

type environment struct {
	name       string // without its star
	depth      int
	ampersands int // in its current line
	lineStart  int // the offset of its current line
}

func environmentNamed(name string) environment {
	return environment{name: strings.TrimSuffix(name, "*")}
}

func (e environment) numbersEachLine() bool {
	switch e.name {
	case "align", "alignat", "gather", "eqnarray", "flalign", "xalignat", "xxalignat":
		return true
	}
	return false
}

func (e environment) isEquation() bool { return e.name == "equation" || e.name == "displaymath" }

type scanner struct {
	lex.Lexer
	marks       []mark
	rows        []row
	definitions []byte
	open        []environment
	groups      int  // open \begingroup
	numbered    bool // a numbered environment has begun, so the next one starts a new row
}

func scan(src string) *scanner {
	s := &scanner{Lexer: lex.Lexer{Source: src}, rows: make([]row, 1)}
	for token := s.Next(); token != ""; token = s.Next() {
		switch token {
		case `\label`, `\eqref`, `\ref`:
			s.reference(token)
		case `\tag`:
			s.tag()
		case `\eqno`, `\leqno`:
			s.plainNumber()
		case `\intertext`, `\shortintertext`:
			s.interText()
		case `\begin`, `\end`:
			s.environment(token)
		case `\\`, `\cr`, "&":
			s.separator(token)
		case `\begingroup`, `\bgroup`:
			s.groups++
		case `\endgroup`, `\egroup`:
			s.groups--
		default:
			if token[0] == '\\' {
				s.definition()
			}
		}
	}
	return s
}

func (s *scanner) reference(command string) {
	start := s.Start
	name, _ := s.Group()
	if name = strings.TrimSpace(name); name != "" {
		s.marks = append(s.marks, mark{command: command, name: name, start: start, end: s.End, row: len(s.rows) - 1})
	}
}

// tag only looks ahead, since a tag may hold a \ref.
func (s *scanner) tag() {
	ahead := s.Lexer
	bare := ahead.Accept("*")
	tag, _ := ahead.Argument()
	s.rows[len(s.rows)-1] = row{tag: strings.TrimSpace(tag), tagged: true, bare: bare}
}

func (s *scanner) environment(command string) {
	name, ok := s.Group()
	if !ok {
		return
	}
	env := environmentNamed(name)
	env.depth, env.lineStart = s.Depth, s.End
	if command == `\end` {
		s.open = s.open[:max(len(s.open)-1, 0)]
		return
	}
	if len(s.open) == 0 && (env.numbersEachLine() || env.isEquation()) {
		if s.numbered {
			s.rows = append(s.rows, row{})
		}
		s.numbered = true
	}
	s.open = append(s.open, env)
}

// plainNumber makes a \tag of plain TeX's \eqno(1).
func (s *scanner) plainNumber() {
	start := s.Start
	number, ok := s.Argument()
	if number == "(" {
		number, ok = s.Until(")")
		number = "(" + number + ")"
	}
	if !ok {
		return
	}
	r := row{tag: strings.TrimSpace(number), tagged: true, bare: true}
	command := `\tag*`
	if strings.HasPrefix(r.tag, "(") && strings.HasSuffix(r.tag, ")") {
		r.tag, r.bare, command = r.tag[1:len(r.tag)-1], false, `\tag`
	}
	if strings.ContainsAny(r.tag, `\^_'`) {
		r.tag = "$" + r.tag + "$"
	}
	s.rows[len(s.rows)-1] = r
	s.marks = append(s.marks, mark{text: command + "{" + r.tag + "}", start: start, end: s.End})
}

// emptyLine matches what may stand after \\ before a line has begun.
var emptyLine = regexp.MustCompile(`^(\[[^]]*\])?\s*$`)

// interText gives \intertext a line of its own, which starts where the lines are aligned.
func (s *scanner) interText() {
	if len(s.open) == 0 {
		return
	}
	env, text := &s.open[len(s.open)-1], ""
	if env.lineStart > s.Start || !emptyLine.MatchString(s.Source[env.lineStart:s.Start]) {
		text = `\\`
		s.endLine(env)
	}
	if !strings.HasPrefix(env.name, "gather") && !strings.HasPrefix(env.name, "multline") {
		text += "&"
	}
	s.marks = append(s.marks, mark{text: text + s.Token(), start: s.Start, end: s.End})
	s.endLine(env)
	ahead := s.Lexer
	ahead.Group()
	env.lineStart = ahead.End
}

func (s *scanner) endLine(env *environment) {
	env.ampersands, env.lineStart = 0, s.End
	if env.numbersEachLine() {
		s.rows = append(s.rows, row{})
	}
}

func (s *scanner) separator(token string) {
	if len(s.open) == 0 {
		return
	}
	env := &s.open[len(s.open)-1]
	if env.depth != s.Depth {
		return
	}
	if token != "&" {
		s.endLine(env)
		return
	}
	// eqnarray's "a &=& b" is align's "a &= b".
	if env.ampersands++; env.name == "eqnarray" && env.ampersands == 2 {
		s.marks = append(s.marks, mark{text: " ", start: s.Start, end: s.End})
	}
}

// definition keeps a definition that holds for the rest of the lesson. One in braces, or in a cell of a table, does not.
func (s *scanner) definition() {
	ungrouped := s.Depth == 0 && s.groups <= 0
	inCell := len(s.open) > 1 || len(s.open) == 1 && !s.open[0].isEquation()
	d, ok := macro.Read(&s.Lexer)
	if ok && ungrouped && (d.Global || !inCell) {
		s.definitions = append(append(s.definitions, d.Source...), '\n')
	}
}
