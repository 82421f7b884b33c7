package construct

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func citations() markdown.Extension {
	return markdown.Extension{
		Inlines: []parser.InlineParser{markdown.Inline(`@\~`, readCitation)},
		Text:    listBareKeys,
		Leftovers: []markdown.Leftover{
			{
				Starts: []string{`\citeauthor{`, `\citeyear{`, `\citetitle{`, `\fullcite{`},
				Name:   "this kind of citation",
				Fix:    `write the words yourself, and add \cite{key}`,
			},
			{
				Starts:  []string{"[@", `\cite`},
				Pattern: regexp.MustCompile(`^(?:\[@\pL[\pL\pN_:.-]*[\],;]|\\cite[pt]?(?:\[[^\]]*\])?\{)`),
				Name:    "this citation",
				Fix:     "list the source in content/references.bib",
			},
		},
	}
}

// maxCitation bounds the search for a citation's brackets and braces.
const maxCitation = 1024

var (
	// A key may hold punctuation only inside, so that a comma or a full stop after it ends it.
	citedKey = regexp.MustCompile(`^@(?:\{([^{}\s]+)\}|([\p{L}\p{M}\p{N}_]+(?:[:.#&+?/'-]+[\p{L}\p{M}\p{N}_]+)*))`)
	// locatorLabel is the ", с." of ", с. 12", which stays on one line with its number.
	locatorLabel = regexp.MustCompile(`^(, (?:\pL{1,5}\.|§)) \d`)
	// afterKey captures a locator without markup, and what leads to the next key if one follows.
	afterKey    = regexp.MustCompile(`^((?:[,，][\pL\pN .,§№:–-]*[\pL\pN.])?)(?:( *[;；,，] *-?)@| *[\];；])`)
	citeCommand = regexp.MustCompile(`^~?\\(?:(nocite)|[Cc]ite(?:[pt]|al[pt])?|(?:[Pp]aren|[Aa]uto|[Tt]ext|foot|` +
		`up)cite)\*?` +
		`(?:\[([^\[\]]*)\])?(?:\[([^\[\]]*)\])? ?\{([^{}]+)\}`)
)

// readCitation reads LaTeX's \cite[с. 12]{a,b}, and the keys of Pandoc's [см. @a, с. 12; @b].
// Of the latter it takes only the keys and their plain locators, so the brackets and the other words in them stay
// ordinary Markdown.
func readCitation(c markdown.Cursor) ast.Node {
	if !c.Reading.Options.Citations {
		return nil
	}
	switch {
	case c.CodeDepth > 0:
		return nil
	case c.Text[c.At] != '@':
		return readCiteCommand(c.Reader, c.Span, c.At)
	}
	m := citedKey.FindStringSubmatch(scan.Head(c.Rest(), maxCitation))
	if m == nil || !inCitationBrackets(c.Text, c.At, c.Context) {
		return nil
	}
	// Pandoc's [-@key] hides the author, whom a number does not name anyway.
	if last, ok := c.Parent.LastChild().(*ast.Text); ok && strings.HasSuffix(c.Text[:c.At], "-") {
		last.Segment.Stop--
	}
	list, length := readCitedList(c.Span, c.At)
	c.Reader.Advance(length)
	return list
}

// readCitedList reads the key at an offset, and those that follow it with no words or markup between.
func readCitedList(in markdown.Span, at int) (list *citedList, length int) {
	list = &citedList{}
	for next := at; ; {
		rest := scan.Head(in.Text[next:], maxCitation)
		key := citedKey.FindStringSubmatch(rest)
		if key == nil {
			return list, length
		}
		link, rest := newCitation(markdown.Citation, key[1]+key[2], in.Offset(next)), rest[len(key[0]):]
		end := afterKey.FindStringSubmatch(rest)
		switch {
		case end == nil && next > at: // sorting would part it from what follows
			return list, length
		case end == nil:
			start := locatorLabel.FindString(rest)
			list.add(link, unbroken(start))
			return list, len(key[0]) + len(start)
		}
		list.add(link, latexWords.Replace(unbroken(end[1])))
		length = next + len(key[0]) + len(end[1]) - at
		if end[2] == "" {
			return list, length
		}
		next = at + length + len(end[2])
	}
}

// unbroken keeps the label of a locator on one line with its number.
func unbroken(locator string) string {
	if label := locatorLabel.FindStringSubmatch(locator); label != nil {
		return label[1] + "\u00a0" + locator[len(label[1]+" "):]
	}
	return locator
}

// listBareKeys lists each @key that starts a word in a run of text. Only the bibliography can tell if it was meant to
// cite.
func listBareKeys(r *markdown.Reading, start, stop int) bool {
	content := r.Origin.Text[:stop]
	for at := start; at < stop && r.Options.Citations; at++ {
		if content[at] != '@' {
			continue
		}
		previous := scan.LastRune(content[:at])
		m := citedKey.FindStringSubmatch(scan.Head(content[at:], maxCitation))
		if m != nil && (at == 0 || unicode.IsSpace(previous) || scan.IsCJK(previous) || previous == '(') {
			r.Doc.Links = append(r.Doc.Links, &markdown.Link{
				Kind: markdown.BareKey, Destination: norm.NFC.String(m[1] + m[2]), Offset: r.Origin.Offset(at),
				Confidence: markdown.Probable,
			})
		}
	}
	return false
}

func newCitation(kind markdown.LinkKind, key string, offset int) *markdown.LinkNode {
	return &markdown.LinkNode{
		Link: &markdown.Link{Kind: kind, Destination: norm.NFC.String(key), Offset: offset, Empty: true},
	}
}

// inCitationBrackets reports whether the @ at content[at] starts a word, in brackets that are no link.
func inCitationBrackets(content string, at int, pc parser.Context) bool {
	previous := scan.LastRune(strings.TrimSuffix(content[:at], "-"))
	startsWord := unicode.IsSpace(previous) || strings.ContainsRune("[;,；，：", previous) ||
		unicode.Is(unicode.Han, previous)
	from := max(at-maxCitation, 0)
	open := from + strings.LastIndexAny(content[from:at], "[]")
	length := strings.IndexAny(scan.Head(content[at:], maxCitation), "[]")
	if !startsWord || open < from || length < 0 || content[open] != '[' || content[at+length] != ']' {
		return false
	}
	isDefined := func(label string) bool {
		_, ok := pc.Reference(util.ToLinkReference([]byte(label)))
		return ok
	}
	after := scan.Head(content[at+length+1:], maxCitation)
	nextLabel, _, _ := strings.Cut(after, "]")
	isLink := strings.HasPrefix(after, "(") || isDefined(content[open+1:at+length]) ||
		strings.HasPrefix(after, "[") && isDefined(nextLabel[1:])
	return !isLink && !strings.ContainsRune(`\^`, scan.LastRune(content[:open]))
}

func readCiteCommand(reader text.Reader, in markdown.Span, at int) ast.Node {
	m := citeCommand.FindStringSubmatchIndex(scan.Head(in.Text[at:], maxCitation))
	if m == nil {
		return nil
	}
	group := func(i int) string { return in.Text[at+max(m[2*i], 0) : at+max(m[2*i+1], 0)] }
	before, after := "", group(2)
	if m[6] >= 0 {
		before, after = group(2), group(3)
	}
	kind := markdown.Citation
	if group(1) != "" {
		kind = markdown.SilentCitation
	}
	citation := NewCitationGroup(kind, before, in.Slice(at+m[8], at+m[9]), after)
	if in.Text[at] == '~' && kind == markdown.Citation {
		citation.InsertBefore(citation, citation.FirstChild(), ast.NewString([]byte("\u00a0")))
	}
	reader.Advance(m[1])
	return citation
}

// NewCitationGroup cites keys that commas part, in brackets, with any words before and after them.
func NewCitationGroup(kind markdown.LinkKind, before string, keys markdown.Span, after string) ast.Node {
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	list, at := &citedList{}, 0
	for key := range strings.SplitSeq(keys.Text, ",") {
		locator := ""
		if at+len(key) == len(keys.Text) && kind == markdown.Citation && after != "" {
			locator = latexWords.Replace(unbroken(", " + after))
		}
		list.add(newCitation(kind, strings.TrimSpace(key), keys.Offset(at)), locator)
		at += len(key) + len(",")
	}
	group := tree.Append(&citationNode{}, list)
	if kind == markdown.Citation {
		if before != "" {
			before = latexWords.Replace(before) + " "
		}
		group.InsertBefore(group, list, ast.NewString([]byte("["+before)))
		tree.Append(group, ast.NewString([]byte("]")))
	}
	return group
}

var latexWords = strings.NewReplacer("~", "\u00a0", `\,`, "\u00a0", "--", "–", "\n", " ")

// citationNode holds the list of a LaTeX command, with the brackets and words that were read with them.
type citationNode struct{ tree.InlineNode }
