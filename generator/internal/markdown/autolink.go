package markdown

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

// bareURL is GitHub's autolink, with Cyrillic. Han counts only where a name starts, since Chinese prose has no space to end a URL.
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
	s := stateOf(pc)
	line, position := reader.Position()
	words, ok := parent.LastChild().(*ast.Text)
	if !ok || words.Segment.Stop != position.Start {
		return nil
	}
	for _, start := range addressStarts[s.source[position.Start]] {
		before, found := strings.CutSuffix(s.origin.Text[words.Segment.Start:words.Segment.Stop], start)
		if previous := scan.LastRune(before); !found || before == "" || previous < utf8.RuneSelf && previous != ':' && previous != ',' {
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

func (s *state) checkAutoLink(n *ast.AutoLink) {
	if s.refusesURL(PageLink, string(n.URL(s.source)), s.offsetOf(n)) {
		replace(n, ast.NewString(n.Label(s.source)))
	}
}
