package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	texSigns  = `\^_{`
	relations = "=<>+"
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
	environment    = regexp.MustCompile(`^\\begin\{((?:equation|align|x{0,2}alignat|flalign|gather|multline|eqnarray|[pbBvV]?(?:small)?matrix|d?r?cases)\*?|` +
		`aligned|alignedat|gathered|multlined|split|displaymath|subequations|d?array|CD)\}`)
)

// mathMatch is what stands at a possible opener.
type mathMatch struct {
	found    bool
	unclosed bool // worth a warning
	display  bool
	escaped  bool // the TeX has Markdown's escapes
	from, to int  // the TeX
	end      int  // after the closer or, with nothing found, after the bytes that are literal
}

// scanMath reads the formula that may open at content[at], which is "$" or a backslash.
func scanMath(content string, at int) mathMatch {
	rest := content[at:]
	if d, ok := displayOpener(rest, startsLine(content, at)); ok && d != doubledBrackets {
		return scanDisplay(content, at, d)
	}
	switch {
	case strings.HasPrefix(rest, "$`"):
		return scanBackticks(content, at)
	case strings.HasPrefix(rest, doubledParentheses.open):
		return scanDoubled(content, at, doubledParentheses)
	case strings.HasPrefix(rest, doubledBrackets.open):
		return scanDoubled(content, at, doubledBrackets)
	case rest[0] == '$':
		return scanDollar(content, at)
	case strings.HasPrefix(rest, `\[`):
		return scanDisplay(content, at, brackets)
	case strings.HasPrefix(rest, `\(`):
		return scanParentheses(content, at)
	}
	return mathMatch{end: min(at+2, len(content))}
}

func scanDollar(content string, at int) mathMatch {
	closer := dollarCloser(content, at+1)
	if closer < 0 || !isDollarMath(content[:at], content[at+1:closer], content[closer+1:]) {
		return mathMatch{end: at + 1}
	}
	return mathMatch{found: true, from: at + 1, to: closer, end: closer + 1}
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

// isDollarMath tells a formula from two prices. docs/authoring.md states these rules, in this order.
func isDollarMath(before, body, after string) bool {
	if isBlankText(body) {
		return false
	}
	previous, first, last, next := lastRune(before), firstRune(body), lastRune(body), firstRune(after)
	lead := valuesAsNumbers(body)
	sign := strings.IndexAny(lead, texSigns)
	if sign >= 0 {
		lead = lead[:sign]
	}
	switch {
	case (isDigit(previous) || isDigit(first) || first == '/') && hasWords(lead):
		return false
	case sign >= 0:
		return true
	case isDigit(next) && priceBeforeGap.MatchString(body), isDigit(previous) && priceAfterGap.MatchString(body):
		return false
	case strings.ContainsAny(body, relations):
		return true
	case hasWords(body) && (unicode.IsSpace(first) || unicode.IsSpace(last) || isDigit(next)):
		return false
	}
	startsFormula := isLatin(next) || isDigit(next) || strings.ContainsRune(`\$({[|-`, next)
	return !startsFormula || !clauseEnd.MatchString(body)
}

// valuesAsNumbers keeps the name and the arguments of a <<value>> from passing for prose.
func valuesAsNumbers(body string) string {
	var b strings.Builder
	last := 0
	for start, end := range valuesIn(body) {
		b.WriteString(body[last:start] + "0")
		last = end
	}
	return b.String() + body[last:]
}

func scanParentheses(content string, at int) mathMatch {
	m := parentheses.match(content, at)
	if body := content[m.from:m.to]; isPlainWords(body) || startsLine(content, at) && itemNumber.MatchString(body) {
		m.found = false
	}
	if !m.found {
		return mathMatch{end: at + 2}
	}
	return m
}

func scanDisplay(content string, at int, d delimiters) mathMatch {
	m := d.match(content, at)
	m.display = true
	if d.environment && !startsLine(content, at) && (!m.found || !looksLikeMath(content[at+len(d.open):m.to-len(d.close)])) {
		return mathMatch{end: at + 2} // a sentence about LaTeX
	}
	if d != brackets {
		return m
	}
	// Markdown's own way to write a bracket is \[, so this pair has to look like math.
	body := content[m.from:m.to]
	if startsLine(content, at) && endsLine(content, m.end) {
		m.found = m.found && !isPlainWords(body)
	} else {
		previous := lastRune(content[:at])
		m.found = m.found && strings.ContainsAny(body, texSigns+"=") && !strings.Contains(body, "$") &&
			!isLatin(previous) && !isDigit(previous) && previous != ']'
	}
	if !m.found {
		return mathMatch{end: at + 2}
	}
	return m
}

// delimiters are the two ends of a formula.
type delimiters struct {
	open, close string
	environment bool // the delimiters nest, and are part of the TeX
}

var (
	doubleDollars = delimiters{open: "$$", close: "$$"}
	brackets      = delimiters{open: `\[`, close: `\]`}
	parentheses   = delimiters{open: `\(`, close: `\)`}
)

// displayOpener recognises the start of a display formula that may run over several lines.
func displayOpener(rest string, lineStart bool) (delimiters, bool) {
	switch {
	case strings.HasPrefix(rest, "$$"):
		return doubleDollars, true
	case strings.HasPrefix(rest, `\begin{`):
		if m := environment.FindStringSubmatch(head(rest, 32)); m != nil {
			return delimiters{open: m[0], close: `\end{` + m[1] + `}`, environment: true}, true
		}
	case !lineStart:
	case strings.HasPrefix(rest, doubledBrackets.open):
		return doubledBrackets, true
	case strings.HasPrefix(rest, `\[`):
		return brackets, true
	}
	return delimiters{}, false
}

func (d delimiters) match(content string, at int) mathMatch {
	from := at + len(d.open)
	search := closerSearch{delimiters: d}
	n := search.in(content[from:])
	if n < 0 {
		return mathMatch{unclosed: true, end: from}
	}
	m := mathMatch{found: true, from: from, to: from + n, end: from + n + len(d.close)}
	if d.environment {
		m.from, m.to = at, m.end
	}
	m.found = !isBlankText(content[m.from:m.to])
	return m
}

// closerSearch looks for a closer in text that may come line by line.
type closerSearch struct {
	delimiters
	depth     int
	abandoned bool // a second opener came first
}

// in returns the index of the closer in content, or -1.
func (c *closerSearch) in(content string) int {
	for i := 0; i < len(content) && !c.abandoned; i++ {
		if content[i] != '\\' && content[i] != '$' {
			continue
		}
		switch rest := content[i:]; {
		case strings.HasPrefix(rest, c.close):
			if c.depth == 0 {
				return i
			}
			c.depth--
		case strings.HasPrefix(rest, c.open):
			c.depth++
			c.abandoned = !c.environment || c.depth > maxBraceSearch
		}
		if content[i] == '\\' {
			i++
		}
	}
	return -1
}

// hasWords reports a Cyrillic or Han letter, or two Latin words of two or more letters.
func hasWords(content string) bool {
	words, letters := 0, 0
	for _, r := range content {
		if !isLatin(r) {
			letters = 0
			if r >= utf8.RuneSelf && unicode.In(r, unicode.Cyrillic, unicode.Han) {
				return true
			}
		} else if letters++; letters == 2 {
			words++
		}
	}
	return words >= 2
}

func isPlainWords(content string) bool {
	return !strings.ContainsAny(content, texSigns+relations) && hasWords(content)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isLatin(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func firstRune(content string) rune {
	r, _ := utf8.DecodeRuneInString(content)
	return r
}

func lastRune(content string) rune {
	r, _ := utf8.DecodeLastRuneInString(content)
	return r
}
