package markdown

import (
	"regexp"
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
		Text:    refusesHidingMark,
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
			profile, _ := r.Settings().Value("profile.default")
			isTrue = profile == p.Value.Text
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
	// Its content is listed in a document that is then dropped.
	shown, dropped := r.Doc, r.Doc.blank()
	if n.HasChildren() && n.FirstChild().Type() == ast.TypeInline {
		hideToBlankLine(r, max(n.Pos(), 0))
	} else if n.HasChildren() {
		r.published.markHidden(blockRange(r, n))
	}
	r.Doc = dropped
	r.CollectScope(n)
	r.Doc = shown
	shown.addMacrosOf(dropped)
	tree.Remove(n)
}

func (d *Document) addMacrosOf(dropped *Document) {
	for _, formula := range dropped.Formulas {
		if definesMacro.MatchString(formula.Text) {
			d.Formulas = append(d.Formulas, formula)
		}
	}
}

// refusesHidingMark reports a mark that was meant to hide something, in a run of text that no parser has taken.
func refusesHidingMark(r *Reading, start, stop int) bool {
	run := r.Origin.Text[start:stop]
	if !strings.ContainsAny(run, "{:") {
		return false
	}
	m := hidingAttributes.FindStringIndex(run)
	if m == nil {
		m = hidingFence.FindStringIndex(run)
	}
	if m == nil || strings.HasSuffix(r.Origin.Text[:start+m[0]], `\`) {
		return false
	}
	r.Fail(r.Origin.Offset(start+m[0]), "put the text between a line of ::: {.hidden} and a line of :::",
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
