package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/metadata"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// hiddenText is what attributes hide. Comments are cut before the text is parsed.
func hiddenText() Extension {
	return Extension{
		Collect: []Handler{dropHidden, On(dropHiddenCode)},
		Text:    func(r *Reading, start, stop int) bool { return refusesHidingMark(r, r.Origin.Slice(0, stop), start) },
	}
}

var (
	definesMacro = regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|g?def|let|DeclareMathOperator)\b`)
	// hidingAttributes finds a list of attributes that hides something, even if it is not well formed.
	hidingAttributes = regexp.MustCompile(
		`\{[^{}]*(?:\.(?:content-)?hidden(?:[\s,}]|$)|\.content-visible|visibility\s*=\s*\W?hidden)`)
	hidingFence = regexp.MustCompile(`^:{2,}[\s{.]*(?:(?:content-)?hidden|notes)\b`)
)

// IsHidden reports content that a browser hides, or that Quarto leaves out of a web page under its default profile.
func IsHidden(r *Reading, a scan.Attributes) bool {
	if !a.MayHide() || a.AlwaysHide() {
		return a.AlwaysHide()
	}
	holds := true
	var unknown *scan.Pair
	for _, p := range a.Pairs {
		word, subject, _ := strings.Cut(p.Key, "-")
		if word != "when" && word != "unless" {
			continue
		}
		var isTrue bool
		switch subject {
		case "format":
			isTrue = strings.HasPrefix(p.Value.Text, "html") || p.Value.Text == "revealjs" && r.Options.Slides == QuartoDeck
		case "profile":
			isTrue = slices.Contains(r.Settings().Profiles(), p.Value.Text)
		case "meta":
			value, known := r.Settings().Value(p.Value.Text)
			isTrue = known && !metadata.IsOff(value)
			if !known {
				unknown = &p
			}
		}
		holds = holds && isTrue == (word == "when")
	}
	hides := a.Has("content-hidden") == holds
	if !hides && unknown != nil {
		r.Warn(unknown.Offset, "set "+unknown.Value.Text+": true or false in the front matter",
			"the lesson does not set %q, on which this depends, so it is left out", unknown.Value.Text)
		return true
	}
	return hides
}

const hiddenKey = "urok-hidden"

// MarkHidden has a node left out when it is collected. A heading takes its section with it.
func MarkHidden(n ast.Node) { n.SetAttributeString(hiddenKey, true) }

func isMarkedHidden(n ast.Node) bool {
	_, marked := n.AttributeString(hiddenKey)
	return marked
}

// dropHidden takes a node that is marked as hidden out of the tree.
func dropHidden(r *Reading, n ast.Node) bool {
	if !isMarkedHidden(n) {
		return false
	}
	n.RemoveAttributes()
	tree.Wrap(&Hidden{}, n, n).Collect(r)
	return true
}

// Hidden holds what is not published. Authors keep their macros in such a box, so those still hold.
type Hidden struct{ tree.BlockNode }

// Collect removes the node, and lists nothing of it but its macros.
func (n *Hidden) Collect(r *Reading) {
	if n.HasChildren() && n.FirstChild().Type() == ast.TypeInline {
		hideToBlankLine(r, max(n.Pos(), 0))
	} else if n.HasChildren() {
		r.published.markHidden(blockRange(r, n))
	}
	r.Doc.addMacrosOf(collectAside(r, n))
	tree.Remove(n)
}

// collectAside lists the content of a block in a document of its own, which is never published.
func collectAside(r *Reading, block ast.Node) *Document {
	shown, aside := r.Doc, r.Doc.blank()
	r.Doc = aside
	r.CollectScope(block)
	r.Doc = shown
	return aside
}

func (d *Document) addMacrosOf(dropped *Document) {
	for _, formula := range dropped.Formulas {
		if definesMacro.MatchString(formula.Text) {
			d.Formulas = append(d.Formulas, formula)
		}
	}
}

// refusesHidingMark reports a mark that was meant to hide something, in the text from start on, which no parser took.
func refusesHidingMark(r *Reading, in Span, start int) bool {
	run := in.Text[start:]
	if !strings.ContainsAny(run, "{:") {
		return false
	}
	m := hidingAttributes.FindStringIndex(run)
	if m == nil {
		m = hidingFence.FindStringIndex(run)
	}
	if m == nil || strings.HasSuffix(in.Text[:start+m[0]], `\`) {
		return false
	}
	r.Fail(in.Offset(start+m[0]), "put the text between a line of ::: {.hidden} and a line of :::",
		"this marks something as hidden, but urok cannot tell what")
	return true
}

func dropHiddenCode(r *Reading, n *ast.FencedCodeBlock) bool {
	if !tree.FirstVisit(n, "urok-attributes") || !IsHidden(r, fenceAttributes(r, n)) {
		return false
	}
	r.Collect(tree.Wrap(&Hidden{}, n, n))
	return true
}

func gatherHiddenSections(_ *Reading, parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if heading, ok := n.(*ast.Heading); ok && isMarkedHidden(heading) {
			heading.RemoveAttributes()
			n = tree.Wrap(&Hidden{}, heading, sectionEnd(heading))
		}
	}
}

// sectionEnd is the last block before the next heading of the same level or a higher one.
func sectionEnd(heading *ast.Heading) ast.Node {
	for last := ast.Node(heading); ; last = last.NextSibling() {
		next, ok := last.NextSibling().(*ast.Heading)
		if last.NextSibling() == nil || ok && next.Level <= heading.Level {
			return last
		}
	}
}
