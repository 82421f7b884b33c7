package html

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// In these patterns, the group that matches is an address.
var (
	// styleAddress finds a file that CSS loads.
	styleAddress = regexp.MustCompile(`(?i)(?:url\(\s*|@import\s+)(?:"([^"#][^"]*)"|'([^'#][^']*)')|` +
		`url\(\s*([^\s"'#)][^\s)]*)`)
	// sourceCandidate is an item of a srcset. Its address may hold commas, but not end in one.
	sourceCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(?:\s+[\d.]+[wx])?`)
)

// addresses is CSS or a srcset, cut around the addresses of the files that it loads.
type addresses struct {
	tree.InlineNode
	texts []string // one more than links
	links []*markdown.Link
}

// readAddresses returns nil for a text that loads no file.
func readAddresses(r *markdown.Reading, pattern *regexp.Regexp, in markdown.Span) *addresses {
	n, done := &addresses{}, 0
	for _, m := range pattern.FindAllStringSubmatchIndex(in.Text, -1) {
		bounds := slices.DeleteFunc(m[2:], func(at int) bool { return at < 0 })
		from, to := bounds[0], bounds[1]
		if strings.HasPrefix(in.Text[from:to], "data:") {
			continue
		}
		n.texts, done = append(n.texts, in.Text[done:from]), to
		link := r.NewLink(markdown.ImageLink, in.Text[from:to], in.Offset(from))
		if link != nil {
			link.Picture = pattern == sourceCandidate
		}
		n.links = append(n.links, link)
	}
	if n.links == nil {
		return nil
	}
	n.texts = append(n.texts, in.Text[done:])
	return n
}

var addressInCSS = strings.NewReplacer(`"`, "%22", "'", "%27", "(", "%28", ")", "%29", "<", "%3C")

func (n *addresses) resolve(w *markdown.Renderer) string {
	var text strings.Builder
	for i, link := range n.links {
		text.WriteString(n.texts[i])
		if link != nil { // or else it was refused
			text.WriteString(addressInCSS.Replace(w.Resolver.Link(link).URL))
		}
	}
	return text.String() + n.texts[len(n.links)]
}

func (n *addresses) Render(w *markdown.Renderer) {
	if !w.Bare() {
		w.Write(n.resolve(w))
	}
}

// readRawTextElement lets a whole script or style through, and lists the files that it loads.
func readRawTextElement(r *markdown.Reading, content ast.Node, in markdown.Span) {
	name, _ := scan.TagName(in.Text)
	length := len(scan.Tag.FindString(in.Text))
	if length > 0 {
		readTag(r, content, in.Slice(0, length))
	}
	rest := in.Slice(length, len(in.Text))
	if name == "style" {
		if sheet := readAddresses(r, styleAddress, rest); sheet != nil {
			tree.Append(content, sheet)
			return
		}
	}
	addMarkup(content, rest.Text)
}
