package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/diag"
)

const kindSolution = "solution"

var (
	calloutMarker = regexp.MustCompile(`^\[!(\pL+)\]([+-]?)(?:[^(\[:]|$)`)

	numberedCallouts = []string{"definition", "theorem", "example", "exercise"}
	calloutKinds     = append([]string{"note", "tip", "important", "warning", "caution", kindSolution}, numberedCallouts...)
	// obsidianCallouts maps Obsidian's further kinds to the nearest of ours.
	obsidianCallouts = map[string]string{
		"info": "note", "abstract": "note", "summary": "note", "todo": "note", "question": "note", "quote": "note",
		"hint": "tip", "success": "tip", "attention": "warning", "danger": "caution", "error": "caution", "failure": "caution", "bug": "caution",
	}
)

// callout is a quote that starts with [!KIND]. Its first child is its title.
type callout struct {
	blockNode
	kind   string
	folded bool
	anchor *Anchor
}

type calloutTitle struct {
	blockNode
	callout *callout
}

type calloutParser struct{ leafParser }

func (calloutParser) Trigger() []byte { return []byte{'['} }

func (calloutParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if parent.Kind() != ast.KindBlockquote {
		return nil, parser.NoChildren
	}
	s := stateOf(pc)
	line := currentLine(reader)
	m := calloutMarker.FindStringSubmatch(s.origin.Text[line.Start:line.Stop])
	if m == nil {
		return nil, parser.NoChildren
	}
	kind := strings.ToLower(m[1])
	if nearest, ok := obsidianCallouts[kind]; ok {
		kind = nearest
	}
	if !slices.Contains(calloutKinds, kind) {
		fix := "the kinds are " + strings.ToUpper(strings.Join(calloutKinds, ", "))
		if closest := diag.Closest(kind, calloutKinds); closest != "" {
			fix = "did you mean [!" + strings.ToUpper(closest) + "]?"
		}
		s.warn(s.origin.Offset(line.Start), fix, "unknown callout [!%s], shown as a quote", m[1])
		return nil, parser.NoChildren
	}
	if parent.HasChildren() {
		s.warn(s.origin.Offset(line.Start), `put an empty line, without ">", before it`, "[!%s] is not the first line of its quote, so it shows as text", m[1])
		return nil, parser.NoChildren
	}

	title := &calloutTitle{callout: &callout{kind: kind, folded: kind == kindSolution || m[2] == "-"}}
	line.Start += len("[!]" + m[1] + m[2])
	line = line.TrimLeftSpace(s.source)
	if line = line.TrimRightSpace(s.source); !line.IsEmpty() {
		title.Lines().Append(line)
	}
	reader.AdvanceToEOL()
	return title, parser.NoChildren
}

// calloutOf replaces quote with a callout if it is one, and returns what stands in the tree.
func (s *state) calloutOf(quote *ast.Blockquote) ast.Node {
	title, ok := quote.FirstChild().(*calloutTitle)
	if !ok {
		return quote
	}
	c := adopt(title.callout, quote)
	a, _ := attributesOf(title)
	kind := KindPlace
	if slices.Contains(numberedCallouts, c.kind) {
		kind = c.kind
	}
	c.anchor = s.newAnchor(kind, a.id, s.offsetOf(title))
	replace(quote, c)
	return c
}

func (c *callout) render(r *renderer, entering bool) ast.WalkStatus {
	if c.kind == kindSolution && r.Solutions == SolutionsOmitted {
		return ast.WalkSkipChildren
	}
	tag, open := "div", ""
	if c.folded {
		tag = "details"
		if r.Solutions != SolutionsFolded {
			open = " open"
		}
	}
	if entering {
		r.write("<", tag, ` class="callout `, c.kind, `"`, r.id(c.anchor), open, ">\n")
	} else {
		r.write("</", tag, ">\n")
	}
	return ast.WalkContinue
}

func (n *calloutTitle) render(r *renderer, entering bool) ast.WalkStatus {
	c, tag := n.callout, "p"
	if c.folded {
		tag = "summary"
	}
	if !entering {
		r.write("</", tag, ">\n")
		return ast.WalkContinue
	}
	label := r.Locale.T(c.kind + ".title")
	if c.anchor.Kind != KindPlace {
		label = r.Resolver.Label(c.anchor)
	}
	r.write("<", tag, ` class="callout-title"><span class="label">`, html.EscapeString(label), "</span> ")
	return ast.WalkContinue
}
