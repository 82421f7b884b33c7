package site

import (
	"context"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// variantChooser is what the template "variants" gets.
type variantChooser struct {
	L       *locale.Locale
	Current string // "Вариант 7"
	Links   []navItem
}

// chooser is nil for a lesson that has one variant.
func (s *Site) chooser(n *linked.Entry, urls pageURLs) *variantChooser {
	if len(n.AllVariants()) == 1 {
		return nil
	}
	l := s.Course.Locale(urls.root)
	chooser := &variantChooser{L: l, Current: l.T("variant.title", strconv.Itoa(n.Variant))}
	for _, other := range n.AllVariants() {
		url := address.Relative(urls.dir, address.Page(urls.root, other.Path))
		chooser.Links = append(chooser.Links, navItem{Number: other.Variant, URL: url, Current: other == n})
	}
	return chooser
}

// ProblemsOfLesson returns the problems of one twin in all its variants, and those of the whole course.
func (s *Site) ProblemsOfLesson(ctx context.Context, n *linked.Entry, lang locale.Lang) ([]diag.Problem, error) {
	var all File
	for _, variant := range n.AllVariants() {
		all.texts = append(all.texts, variant.Shown(lang).Text)
	}
	return s.ProblemsOf(ctx, &all)
}
