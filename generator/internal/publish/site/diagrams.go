package site

import (
	"embed"
	"io/fs"
	"slices"

	"urok/generator/internal/course/linked"
)

//go:embed third_party/mermaid
var mermaid embed.FS

// addMermaid publishes Mermaid where the theme's diagram.js looks for it, if any lesson has a diagram. It is 3 MB.
func (s *Site) addMermaid() {
	if !slices.ContainsFunc(s.Course.Lessons, func(l *linked.Lesson) bool { return l.Doc.HasDiagram }) {
		return
	}
	for _, name := range []string{"mermaid.tiny.js", "LICENSE", "THIRD_PARTY_NOTICES"} {
		s.files["assets/js/mermaid/"+name] = &File{
			Open: func() (fs.File, error) { return mermaid.Open("third_party/mermaid/" + name) },
		}
	}
}
