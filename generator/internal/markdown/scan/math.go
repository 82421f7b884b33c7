package scan

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"urok/generator/internal/calc/syntax"
)

const (
	texSigns  = `\^_{`
	relations = "=<>+"
	// MathSigns are those that prose seldom has.
	MathSigns = texSigns + relations
	// maxBraceSearch ends the search for a closer. Each opener that fails is one level deeper than the last,
	// so no byte is scanned more often than this.
	maxBraceSearch = 65
)

const priceGap = `(?:\s*[-–—−~～/,，、;；]\s*|\s+(?:[a-z]{2,3}\s+)?)`

var (
	priceBeforeGap = regexp.MustCompile(`^\d[\d.,]*[kKMB]?` + priceGap + `$`) // $5-$6
	priceAfterGap  = regexp.MustCompile(`^` + priceGap + `\d[\d.,]*$`)        // 5$, 6$
	clauseEnd      = regexp.MustCompile(`(?:[.,;:!?]\s|[，。；：、])\s*$`)
	itemNumber     = regexp.MustCompile(`^\d+$`)
	environment    = regexp.MustCompile(`^\\begin\{((?:equation|align|x{0,2}alignat|flalign|gather|multline|` +
		`eqnarray|[pbBvV]?(?:small)?matrix|d?r?cases)\*?|` +
		`aligned|alignedat|gathered|multlined|split|displaymath|subequations|d?array|CD)\}`)
)

// MathMatch is what stands at a possible opener.
type MathMatch struct {
	Found    bool
	Unclosed bool // worth a warning
	Display  bool
	Escaped  bool // the TeX has Markdown's escapes
	From, To int  // the TeX
	End      int  // after the closer or, with nothing found, after the bytes that are literal
}

// Math reads the formula that may open at content[at], which is "$" or a backslash.
func Math(content string, at int) MathMatch {
	rest := content[at:]
	if d, ok := DisplayOpener(rest, StartsLine(content, at)); ok && d != DoubledBrackets {
		return scanDisplay(content, at, d)
	}
	switch {
	case strings.HasPrefix(rest, "$`"):
		return scanBackticks(content, at)
	case strings.HasPrefix(rest, doubledParentheses.Open):
		return scanDoubled(content, at, doubledParentheses)
	case strings.HasPrefix(rest, DoubledBrackets.Open):
		return scanDoubled(content, at, DoubledBrackets)
	case rest[0] == '$':
		return scanDollar(content, at)
	case strings.HasPrefix(rest, `\[`):
		return scanDisplay(content, at, Brackets)
	case strings.HasPrefix(rest, `\(`):
		return scanParentheses(content, at)
	}
	return MathMatch{End: min(at+2, len(content))}
}

func scanDollar(content string, at int) MathMatch {
	closer := dollarCloser(content, at+1)
	if closer < 0 || !isDollarMath(content[:at], content[at+1:closer], content[closer+1:]) {
		return MathMatch{End: at + 1}
	}
	return MathMatch{Found: true, From: at + 1, To: closer, End: closer + 1}
}

// dollarCloser finds the next unescaped "$" outside braces, or the first one if the braces never balance.
func dollarCloser(content string, from int) int {
	first, depth := -1, 0
	for i := from; i < len(content); i++ {
		switch content[i] {
		case '\\':
			i++
		case '`':
			return first
		case '<': // a name in a <<value>> may stand in backquotes
			if name, _ := syntax.Name(Head(content[i:], MaxDirective)); strings.EqualFold(name, "value") {
				i = SkipAtom(content, i) - 1
			}
		case '{':
			depth++
		case '}':
			depth--
		case '$':
			if depth == 0 {
				return i
			}
			if first < 0 {
				first = i
			}
		}
		if first >= 0 && (depth < 0 || depth > maxBraceSearch) {
			break
		}
	}
	return first
}

// isDollarMath tells a formula from two prices. docs/tex.md states these rules, in this order.
func isDollarMath(before, body, after string) bool {
	if IsBlankText(body) {
		return false
	}
	previous, first, last, next := LastRune(before), FirstRune(body), LastRune(body), FirstRune(after)
	lead := valuesAsNumbers(body)
	sign := strings.IndexAny(lead, texSigns)
	if sign >= 0 {
		lead = lead[:sign]
	}
	switch {
	case (IsDigit(previous) || IsDigit(first) || first == '/') && HasWords(lead):
		return false
	case sign >= 0:
		return true
	case IsDigit(next) && priceBeforeGap.MatchString(body), IsDigit(previous) && priceAfterGap.MatchString(body):
		return false
	case strings.ContainsAny(body, relations):
		return true
	case HasWords(body) && (unicode.IsSpace(first) || unicode.IsSpace(last) || IsDigit(next)):
		return false
	}
	startsFormula := IsLatin(next) || IsDigit(next) || strings.ContainsRune(`\$({[|-`, next)
	return !startsFormula || !clauseEnd.MatchString(body)
}

// valuesAsNumbers keeps the name and the arguments of a <<value>> from passing for prose.
func valuesAsNumbers(body string) string {
	var b strings.Builder
	last := 0
	for start, end := range Values(body) {
		b.WriteString(body[last:start] + "0")
		last = end
	}
	return b.String() + body[last:]
}

func scanParentheses(content string, at int) MathMatch {
	m := parentheses.Match(content, at)
	if body := content[m.From:m.To]; IsPlainWords(body) || StartsLine(content, at) && itemNumber.MatchString(body) {
		m.Found = false
	}
	if !m.Found {
		return MathMatch{End: at + 2}
	}
	return m
}

func scanDisplay(content string, at int, d Delimiters) MathMatch {
	m := d.Match(content, at)
	m.Display = true
	if d.IsEnvironment && !StartsLine(content, at) &&
		(!m.Found || !looksLikeMath(content[at+len(d.Open):m.To-len(d.Close)])) {
		return MathMatch{End: at + 2} // a sentence about LaTeX
	}
	if d != Brackets {
		return m
	}
	// Markdown's own way to write a bracket is \[, so this pair has to look like math.
	body := content[m.From:m.To]
	if StartsLine(content, at) && EndsLine(content, m.End) {
		m.Found = m.Found && !IsPlainWords(body)
	} else {
		previous := LastRune(content[:at])
		m.Found = m.Found && strings.ContainsAny(body, texSigns+"=") && !strings.Contains(body, "$") &&
			!IsLatin(previous) && !IsDigit(previous) && previous != ']'
	}
	if !m.Found {
		return MathMatch{End: at + 2}
	}
	return m
}

// Delimiters are the two ends of a formula.
type Delimiters struct {
	Open, Close   string
	IsEnvironment bool // the delimiters nest, and are part of the TeX
}

// The usual ends of a formula.
var (
	DoubleDollars = Delimiters{Open: "$$", Close: "$$"}
	Brackets      = Delimiters{Open: `\[`, Close: `\]`}
	parentheses   = Delimiters{Open: `\(`, Close: `\)`}
)

// DisplayOpener recognises the start of a display formula that may run over several lines.
func DisplayOpener(rest string, lineStart bool) (Delimiters, bool) {
	switch {
	case strings.HasPrefix(rest, "$$"):
		return DoubleDollars, true
	case strings.HasPrefix(rest, `\begin{`):
		if m := environment.FindStringSubmatch(Head(rest, 32)); m != nil {
			return Delimiters{Open: m[0], Close: `\end{` + m[1] + `}`, IsEnvironment: true}, true
		}
	case !lineStart:
	case strings.HasPrefix(rest, DoubledBrackets.Open):
		return DoubledBrackets, true
	case strings.HasPrefix(rest, `\[`):
		return Brackets, true
	}
	return Delimiters{}, false
}

// Match reads the formula that opens with d at an offset.
func (d Delimiters) Match(content string, at int) MathMatch {
	from := at + len(d.Open)
	search := CloserSearch{Delimiters: d}
	n := search.In(content[from:])
	if n < 0 {
		return MathMatch{Unclosed: true, End: from}
	}
	m := MathMatch{Found: true, From: from, To: from + n, End: from + n + len(d.Close)}
	if d.IsEnvironment {
		m.From, m.To = at, m.End
	}
	m.Found = !IsBlankText(content[m.From:m.To])
	return m
}

// CloserSearch looks for a closer in text that may come line by line.
type CloserSearch struct {
	Delimiters
	depth     int
	Abandoned bool // a second opener came first
}

// In returns the index of the closer in content, or -1.
func (c *CloserSearch) In(content string) int {
	for i := 0; i < len(content) && !c.Abandoned; i++ {
		if content[i] != '\\' && content[i] != '$' {
			continue
		}
		switch rest := content[i:]; {
		case strings.HasPrefix(rest, c.Close):
			if c.depth == 0 {
				return i
			}
			c.depth--
		case strings.HasPrefix(rest, c.Open):
			c.depth++
			c.Abandoned = !c.IsEnvironment || c.depth > maxBraceSearch
		}
		if content[i] == '\\' {
			i++
		}
	}
	return -1
}

// looksLikeMath tells the body of an environment from the words between a \begin and an \end that a sentence mentions.
func looksLikeMath(body string) bool {
	return strings.ContainsAny(body, MathSigns+"&") && !strings.Contains(body, "`")
}

// Values yields the start and end of each <<value …>> in a formula.
func Values(tex string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; at++ {
			next := strings.Index(tex[at:], syntax.Open)
			if next < 0 {
				return
			}
			at += next
			rest := Head(tex[at:], MaxDirective)
			if name, ok := syntax.Name(rest); !ok || !strings.EqualFold(name, "value") {
				continue
			}
			end := syntax.End(rest)
			if end < 0 {
				end = len(syntax.Open + "value") // for the directive's parser to refuse
			}
			if !yield(at, at+end) {
				return
			}
			at += end - 1
		}
	}
}

// StartsEnvironment reports whether tex starts with the \begin of a formula.
func StartsEnvironment(tex string) bool { return environment.MatchString(tex) }

// MathEntities reads what an author has to write for < and & inside HTML, in a formula too.
var MathEntities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&nbsp;", " ")
