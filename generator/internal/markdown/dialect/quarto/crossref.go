package quarto

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
)

// A Han character may be part of an id only where nothing else is, since Chinese prose has no space to end one.
const crossReference = `(-?)@([A-Za-z]{2,3})(-(?:[\w\p{Cyrillic}]+(?:[-.:][\w\p{Cyrillic}]+)*|\p{Han}+))`

var (
	oneCrossReference = regexp.MustCompile(`^` + crossReference)
	// Brackets around references are not shown. Words may come first: [рис. -@fig-a].
	bracketedReferences = regexp.MustCompile(`^\[[^\[\]@\n]{0,32}?` + crossReference + `(?:[;,] *` + crossReference +
		`)*\]`)
	ownPrefix = regexp.MustCompile(`\[\pL[^\[\]@\n]{0,31}$`)
)

// readCrossReference reads Quarto's @fig-coin, [@eq-a; @eq-b] and [-@eq-a].
func readCrossReference(c markdown.Cursor) ast.Node {
	rest := scan.Head(c.Rest(), 512)
	if c.CodeDepth > 0 || !strings.Contains(scan.Head(rest, 72), "@") {
		return nil
	}
	if rest[0] == '[' {
		m := bracketedReferences.FindStringSubmatch(rest)
		if m == nil || !isKnownPrefix(m[2]) || strings.HasPrefix(rest[len(m[0]):], "(") {
			return nil
		}
		return c.OpenBracket(1, c.At+len(m[0])-1, c.At+len(m[0]), &construct.StyledText{Tag: "span"})
	}
	m := oneCrossReference.FindStringSubmatch(rest)
	if m == nil || !isKnownPrefix(m[2]) {
		return nil
	}
	previous := scan.LastRune(c.Text[:c.At])
	inAddress := unicode.IsLetter(previous) && !scan.IsCJK(previous) || scan.IsDigit(previous) ||
		strings.ContainsRune("_/", previous)
	if inAddress || m[1] != "" && !strings.ContainsRune("[ (（", previous) {
		return nil
	}
	id := norm.NFC.String(strings.ToLower(m[2]) + m[3])
	l := &markdown.Link{Kind: markdown.PageLink, Destination: "#" + id, Offset: c.Offset(c.At), Empty: true}
	if m[1] != "" || hasOwnLabel(c.Text[max(c.At-128, 0):c.At], strings.ToLower(m[2]), rest[len(m[0]):]) {
		l.Kind, l.Destination = markdown.BareRef, id
	}
	c.Reader.Advance(len(m[0]))
	return &markdown.LinkNode{Link: l, AsWritten: [2]string{m[0]}}
}

// hasOwnLabel reports whether the text around a reference already says what our label would: [рис. @fig-a], (@eq-a).
func hasOwnLabel(before, prefix, after string) bool {
	inParentheses := strings.ContainsRune("(（", scan.LastRune(before)) &&
		strings.ContainsRune(")）", scan.FirstRune(after))
	return prefix == "eq" && inParentheses || ownPrefix.MatchString(before) && strings.HasPrefix(after, "]")
}

func isKnownPrefix(prefix string) bool { return kindsByPrefix[strings.ToLower(prefix)] != "" }
