package linked

import (
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
)

// HasSlides reports whether an entry's lessons have slides. n may be nil.
func (c *Course) HasSlides(n *Entry) bool {
	return n != nil && len(n.Twins) > 0 && n.Shown(locale.Russian).File.Entry.HasSlides(c.Config)
}

// findSlides returns the folder of the deck at a path of the site, if there is one.
func (l *linker) findSlides(path string) (string, bool) {
	rest, ok := strings.CutPrefix(path, address.SlidesDir)
	lang, page, _ := strings.Cut(rest, "/")
	ok = ok && slices.Contains(l.Langs, locale.Lang(lang)) && l.HasSlides(l.ByPath[page])
	return address.Slides(locale.Lang(lang), page), ok
}
