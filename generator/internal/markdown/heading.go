package markdown

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func headings() Extension {
	return Extension{
		Blocks:  []parser.BlockParser{parser.NewSetextHeadingParser(), parser.NewATXHeadingParser()},
		Collect: []Handler{On(collectHeading)},
	}
}

// Heading is a heading of a lesson, or its title.
type Heading struct {
	tree.BlockNode
	Anchor *Anchor
	Level  int
	// TypedLevel is the number of its #, which Level may differ from.
	TypedLevel int
	// Literal is a second place at a heading that has markup of another dialect. Its name is the id that the heading
	// has if that is read as text, which GitHub gives it and links may use. The document does not list it.
	Literal *Anchor
	// Omitted is set if it stands for the heading of an omitted solution, and shows nothing.
	Omitted bool

	source []byte
	within []Element // the HTML elements that are open around it
	opens  string    // the markup of one that starts with it
}

var foreignMarkup = regexp.MustCompile(`\{(?:[:.-]|[a-z]+-[a-z-]+=)|\[\[|\^\[|\\(?:text[a-z]+|emph|index)\{|\}\x60`)

func collectHeading(r *Reading, n *ast.Heading) bool {
	a, _ := AttributesOf(n)
	h := tree.Adopt(&Heading{Anchor: r.NewAnchor(KindHeading, a.ID, r.OffsetOf(n)), Level: n.Level, source: r.Source,
		within: r.parser.elements.Open(r)}, n)
	h.Anchor.Heading, h.TypedLevel = h, n.Level
	// A span may be hidden, and its words must not show in an id.
	line := r.TextOf(n).Trimmed().Text
	if a.ID == "" && foreignMarkup.MatchString(line) && !strings.Contains(line, "]{") &&
		!hidingAttributes.MatchString(line) {
		h.Literal = &Anchor{Kind: KindPlace, Name: Slug(line), Offset: h.Anchor.Offset}
	}
	tree.Replace(n, h)
	r.Doc.Headings = append(r.Doc.Headings, h)
	r.CollectScope(h)
	return true
}

// Title is what is known of a lesson's title from outside its body.
type Title struct {
	Given    string // by the front matter: text with formulas
	Offset   int    // of Given
	Fallback string // for a lesson that gives none, and has no # heading
}

// chooseTitle takes the given title, else the first # heading, else the fallback.
// The title is a page's only h1, so other headings move down.
func (d *Document) chooseTitle(title Title) {
	given, offset := title.Given, title.Offset
	first := slices.IndexFunc(d.Headings, func(h *Heading) bool {
		return h.Level == 1 && h.Plain(formulasAs{spell: asTeX}) != "" && !d.Withholds(h.Anchor.Offset)
	})
	opens := first == 0 && len(d.Sections) > 1 && d.Sections[1].Heading == d.Headings[0]
	switch {
	case opens && (given == "" || d.repeats(d.Headings[0], given)):
		d.Title, d.Headings = d.Headings[0], d.Headings[1:]
		intro, titled := d.Sections[0], d.Sections[1]
		intro.nodes, intro.End = append(intro.nodes, titled.nodes[1:]...), titled.End
		d.Sections = slices.Delete(d.Sections, 1, 2)
	case given != "":
		d.Title = d.textTitle(scan.At(given, offset), true)
	case first >= 0:
		withMath := false
		words := d.Headings[first].Plain(formulasAs{spell: func(f *Formula) string {
			withMath = true
			return `\(` + f.Text + `\)`
		}})
		d.Title = d.textTitle(scan.At(words, d.Headings[first].Anchor.Offset), withMath)
	default:
		d.Title = d.textTitle(scan.At(title.Fallback, offset), false)
	}

	shift := 0
	if len(d.Headings) > 0 && d.Headings[0].Level == 1 {
		shift = 1
	}
	for _, h := range slices.Concat(d.Headings, d.standIns) {
		h.Level = max(h.Level+shift, 2)
	}
}

// repeats reports whether a heading only says the title again. The title may spell a formula in signs: λ for $\lambda$.
func (d *Document) repeats(h *Heading, title string) bool {
	line, _, _ := strings.Cut(d.source.Text[h.Anchor.Offset:], "\n")
	words := regexp.QuoteMeta(h.Plain(formulasAs{spell: func(*Formula) string { return "\x00" }}))
	same, _ := regexp.MatchString("^"+strings.ReplaceAll(words, "\x00", `[^\p{Cyrillic}\p{Han}]+`)+"$", title)
	return same || strings.Trim(line, "# ") == title
}

func (d *Document) textTitle(title Span, withMath bool) *Heading {
	content := &InlineHTML{}
	if withMath {
		ReadText(d.newReading(d.parser.caption, title), content, title, html.EscapeString, nil)
	} else {
		tree.Append(content, &EscapedText{HTML: html.EscapeString(title.Text)})
	}
	h := &Heading{Anchor: &Anchor{Kind: KindHeading, Offset: title.Offset(0)}, Level: 1}
	h.AppendChild(h, content)
	return h
}

// Plain is the heading as text.
func (h *Heading) Plain(r PlainResolver) string { return plainText(h.source, r, h) }

// Slug is the id that GitHub would give the heading.
func (h *Heading) Slug(r PlainResolver) string {
	w := &PlainWriter{source: h.source, resolver: formulasAs{asTeX, r}, keepsHyphens: true}
	return Slug(w.text([]ast.Node{h}))
}

// Slug is the id that GitHub would give a heading of these words.
func Slug(words string) string {
	slug := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return '-'
		case unicode.Is(unicode.Variation_Selector, r):
		case r == '-', r == '_', unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(words))
	if slug == "" {
		return "section"
	}
	return slug
}

// HTML is the heading's content. With bare set it has no links or ids, and so fits inside a link.
func (h *Heading) HTML(v View, bare bool) string {
	v.bare = bare
	return v.html(h.source, tree.Children(h)...)
}

// Render writes the heading, or a span if it is the title of a callout.
func (h *Heading) Render(w *Renderer) {
	if h.Omitted {
		return
	}
	if tree.Is[*CalloutTitle](h.Parent()) {
		w.Write("<span", w.ID(h.Anchor), ">")
		w.Children(h)
		w.Write("</span>")
		return
	}
	level := strconv.Itoa(min(h.Level, 6))
	w.Write(h.opens, "<h", level, w.ID(h.Anchor), ">")
	if id := w.ID(h.Literal); id != "" {
		w.Write("<span", id, "></span>")
	}
	w.Children(h)
	w.Write("</h", level, ">\n")
}

// InBody reports whether the heading was written in the lesson's body, and so can be linked to.
func (h *Heading) InBody() bool {
	return h.source != nil
}
