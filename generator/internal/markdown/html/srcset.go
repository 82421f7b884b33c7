package html

import (
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
)

// sourceCandidate is an address, which may hold commas but not end in one, and its width or density.
var sourceCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(\s+[\d.]+[wx])?`)

// imageSource is one of the files that a srcset offers.
type imageSource struct {
	link       *markdown.Link
	descriptor string // " 2x", " 600w" or ""
}

func readSourceSet(r *markdown.Reading, value string, offset int) []imageSource {
	var sources []imageSource
	for _, m := range sourceCandidate.FindAllStringSubmatch(value, -1) {
		if l := r.NewLink(markdown.ImageLink, m[1], offset); l != nil {
			l.Picture = true
			sources = append(sources, imageSource{l, m[2]})
		}
	}
	return sources
}

func sourceSet(w *markdown.Renderer, sources []imageSource) string {
	candidates := make([]string, len(sources))
	for i, source := range sources {
		candidates[i] = w.Resolver.Link(source.link).URL + source.descriptor
	}
	return strings.Join(candidates, ", ")
}
