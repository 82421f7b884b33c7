package construct

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func autoLinks() markdown.Extension {
	return markdown.Extension{
		Inlines: []parser.InlineParser{parser.NewAutoLinkParser(), linkifyParser, touchingURLParser{}},
		Collect: []markdown.Handler{markdown.On(collectAutoLink)},
	}
}

// bareURL is GitHub's autolink, with Cyrillic. Han counts only where a name starts, since Chinese prose has no space to
// end a URL.
var bareURL = regexp.MustCompile(`^(?:https?|ftp)://[-\w@:%.+~#=\p{Cyrillic}]{1,256}\.[a-zа-я]+(?::\d+)?` +
	`(?:/\p{Han}+|[/#?])?(?:(?:[/=#_]|_\()\p{Han}+|\(*[-\w@:%+.~#$!?&/=);,'^{}\[\]\p{Cyrillic}])*`)

var linkifyParser = extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(bareURL))

// addressStarts are what stands before the first punctuation mark of an address.
var addressStarts = map[byte][]string{':': {"https", "http", "ftp"}, '.': {"www"}}

// touchingURLParser finds an address right after Han, « or a colon, where goldmark does not look for one.
// Parsers are called only at ASCII punctuation, so it meets the address a few letters in, and steps back.
type touchingURLParser struct{}

func (touchingURLParser) Trigger() []byte { return []byte{':', '.'} }

func (touchingURLParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := markdown.ReadingOf(pc)
	line, position := reader.Position()
	words, ok := parent.LastChild().(*ast.Text)
	if !ok || words.Segment.Stop != position.Start {
		return nil
	}
	for _, start := range addressStarts[r.Source[position.Start]] {
		before, found := strings.CutSuffix(r.Origin.Text[words.Segment.Start:words.Segment.Stop], start)
		previous := scan.LastRune(before)
		if !found || before == "" || previous < utf8.RuneSelf && previous != ':' && previous != ',' {
			continue
		}
		position.Start -= len(start)
		reader.SetPosition(line, position)
		address := linkifyParser.Parse(parent, reader, pc)
		if address != nil {
			words.Segment.Stop = position.Start
		}
		return address
	}
	return nil
}

// autoLink is an address that is its own text. Its child is goldmark's node.
type autoLink struct {
	tree.InlineNode
	label string
}

func collectAutoLink(r *markdown.Reading, n *ast.AutoLink) bool {
	if markdown.RefusesURL(r, markdown.PageLink, string(n.URL(r.Source)), r.OffsetOf(n)) {
		tree.Replace(n, ast.NewString(n.Label(r.Source)))
	} else {
		tree.Wrap(&autoLink{label: string(n.Label(r.Source))}, n, n)
	}
	return true
}

func (n *autoLink) Render(w *markdown.Renderer) {
	if w.Bare() {
		w.Write(html.EscapeString(n.label))
	} else {
		w.Children(n)
	}
}

func (n *autoLink) Plain(w *markdown.PlainWriter) { w.WriteString(n.label) }
