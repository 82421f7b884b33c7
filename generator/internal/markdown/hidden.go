package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

var (
	definesMacro = regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|g?def|let|DeclareMathOperator)\b`)
	hidingStyle  = regexp.MustCompile(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))`)
	hidingClass  = regexp.MustCompile(`(?:^|[\s,])(?:hidden|content-hidden|remove[-_]cell)(?:$|[\s,])`)
	// hidingAttributes finds a list of attributes that hides something, even if it is not well formed.
	hidingAttributes = regexp.MustCompile(
		`\{[^{}]*(?:\.(?:content-)?hidden(?:[\s,}]|$)|\.content-visible|visibility\s*=\s*\W?hidden)`)
	hidingFence = regexp.MustCompile(`^:{2,}[\s{.]*(?:(?:content-)?hidden|notes)\b`)
)

// mayHide reports attributes that hide their element, always or under a condition.
func (a attributes) mayHide() bool {
	return a.alwaysHide() || a.has("content-hidden") || a.has("content-visible")
}

func (a attributes) alwaysHide() bool {
	return a.has("hidden") || a.has("remove-cell") || slices.ContainsFunc(a.pairs, func(p pair) bool {
		switch value := strings.ToLower(p.value.Text); p.key {
		case "hidden":
			return value != "until-found"
		case "visibility", "data-visibility":
			return value == "hidden"
		case "display":
			return value == "none"
		case "style":
			return hidingStyle.MatchString(value)
		}
		return false
	})
}

// isHidden reports content that a browser hides, or that Quarto leaves out of a web page when no profile is chosen.
func (s *state) isHidden(a attributes) bool {
	if !a.mayHide() || a.alwaysHide() {
		return a.alwaysHide()
	}
	holds := true
	var unknown *pair
	for _, p := range a.pairs {
		word, subject, _ := strings.Cut(p.key, "-")
		if word != "when" && word != "unless" {
			continue
		}
		isTrue := subject == "format" && strings.HasPrefix(p.value.Text, "html")
		if subject == "meta" {
			value, known := s.setting(p.value.Text)
			if isTrue = value != "false"; !known {
				isTrue, unknown = false, &p
			}
		}
		holds = holds && isTrue == (word == "when")
	}
	hides := a.has("content-hidden") == holds
	if !hides && unknown != nil {
		s.warn(unknown.offset, "set "+unknown.value.Text+": true or false in the front matter",
			"the lesson does not set %q, on which this depends, so it is left out", unknown.value.Text)
		return true
	}
	return hides
}

// attributesTarget is what the attributes at content[from:to] of a block belong to, or nil if that is not plain.
func attributesTarget(block ast.Node, content string, from, to int) ast.Node {
	last, ends := block.LastChild(), scan.IsBlankText(content[to:])
	_, afterMath := last.(*inlineMath)
	inTitle := is[*ast.Heading](block) || is[*calloutTitle](block) || is[*caption](block)
	switch {
	case last != nil && last.Kind() != ast.KindText && !scan.IsBlank(scan.LastRune(content[:from])) &&
		(afterMath || is[*ast.Image](last) || is[*ast.Link](last) || is[*ast.CodeSpan](last) || is[*wikiLink](last)):
		return last
	case inTitle && ends:
		return block
	case is[*ast.Paragraph](block) && is[*ast.Document](block.Parent()) && scan.StartsLine(content, from) && scan.EndsLine(content, to) &&
		ends != (from == 0): // kramdown's line above or below a paragraph
		return block
	}
	return nil
}

const hiddenKey = "urok-hidden"

// hide marks a node to be left out. A heading takes its section with it, and a title or a caption what it names.
func hide(n ast.Node) {
	if is[*calloutTitle](n) || is[*caption](n) {
		n = n.Parent()
	}
	n.SetAttributeString(hiddenKey, true)
}

func isMarkedHidden(n ast.Node) bool {
	_, marked := n.AttributeString(hiddenKey)
	return marked
}

// dropsHidden takes a node that is marked as hidden out of the tree.
func (s *state) dropsHidden(n ast.Node) bool {
	if !isMarkedHidden(n) {
		return false
	}
	if n.Parent() != nil {
		n.RemoveAttributes()
		wrap(&hidden{}, n, n).collect(s, nil)
	}
	return true
}

// hidden holds what is not published. Authors keep their macros in such a box, so those still hold.
type hidden struct{ blockNode }

func (n *hidden) collect(s *state, _ *openTags) {
	// Its content is listed in a document that is then dropped.
	shown, dropped := s.doc, &Document{source: s.doc.source, options: s.doc.options}
	s.published.markHidden(s.rangeOf(n))
	s.doc = dropped
	s.collectScope(n)
	s.doc = shown
	shown.addMacrosOf(dropped)
	remove(n)
}

func (d *Document) addMacrosOf(dropped *Document) {
	for _, formula := range dropped.Formulas {
		if definesMacro.MatchString(formula.Text) {
			d.Formulas = append(d.Formulas, formula)
		}
	}
}

// refusesHidingMark reports a mark that was meant to hide something, in a run of text that no parser has taken.
func (s *state) refusesHidingMark(start, stop int) bool {
	run := s.origin.Text[start:stop]
	m := hidingAttributes.FindStringIndex(run)
	if m == nil {
		m = hidingFence.FindStringIndex(run)
	}
	if m == nil || strings.HasSuffix(s.origin.Text[:start+m[0]], `\`) {
		return false
	}
	s.fail(s.origin.Offset(start+m[0]), "put the text between a line of ::: {.hidden} and a line of :::",
		"this marks something as hidden, but urok cannot tell what")
	return true
}

// gatherSections wraps each section whose heading hides it, or makes it a solution that is withheld.
func (s *state) gatherSections(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		heading, ok := n.(*ast.Heading)
		switch {
		case !ok, is[*calloutTitle](parent):
		case isMarkedHidden(heading):
			heading.RemoveAttributes()
			n = wrap(&hidden{}, heading, sectionEnd(heading))
		case s.withholds() && !s.withholding && s.headsSolution(heading):
			n = wrap(&solutionBlocks{}, heading, sectionEnd(heading))
		}
	}
}

// sectionEnd is the last block before the next heading of the same level or a higher one.
func sectionEnd(heading *ast.Heading) ast.Node {
	for last := ast.Node(heading); ; last = last.NextSibling() {
		if next, ok := last.NextSibling().(*ast.Heading); last.NextSibling() == nil || ok && next.Level <= heading.Level {
			return last
		}
	}
}
