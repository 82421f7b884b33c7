package linked

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
)

// A lesson in variants has an entry for each. Only the first is in the course's tree, so lists, search and the book
// hold that one alone.

// First is the entry of the first variant, which is n itself for most.
func (n *Entry) First() *Entry { return n.AllVariants()[0] }

// AllVariants lists the entries of a lesson's variants in order. A lesson without variants has only its own.
func (n *Entry) AllVariants() []*Entry {
	if n.variants == nil {
		return []*Entry{n}
	}
	return n.variants
}

// AllLessons are the course's lessons, each followed by its further variants.
func (c *Course) AllLessons() (all []*Lesson) {
	for _, l := range c.Lessons {
		for _, n := range l.Entry.AllVariants() {
			all = append(all, n.Twins[l.Lang])
		}
	}
	return all
}

// addVariants adds the further variants of each lesson whose first is compiled.
func (c *Course) addVariants() {
	for _, entry := range c.Entries {
		first := c.ByPath[entry.Path]
		if first.Variant == 0 {
			continue
		}
		entries := []*Entry{first}
		for variant := 2; variant <= entry.Variants; variant++ {
			n := new(*first)
			n.Path, n.Variant, n.Twins, n.Children = entry.VariantPath(variant), variant, map[locale.Lang]*Lesson{}, nil
			for _, l := range first.ShownUnder(address.SideBySide) {
				n.Twins[l.Lang] = c.newLesson(l.File, n, l.compiled)
			}
			entries = append(entries, n)
		}
		for _, n := range entries {
			n.variants = entries
		}
	}
}

// checkVariants names the variants in their problems, and compares their answers.
func (c *Course) checkVariants() {
	for _, first := range c.Reading {
		if first.Variant == 0 {
			continue
		}
		for lang := range first.Twins {
			var texts []*Text
			for _, n := range first.variants {
				texts = append(texts, n.Twins[lang].Text)
			}
			nameVariants(texts)
		}
		if !slices.ContainsFunc(first.variants, (*Entry).isUnfinished) {
			noteSameAnswers(first, c.Langs[0])
			warnOfDifferentTwins(first)
		}
	}
}

func (n *Entry) isUnfinished() bool {
	return slices.ContainsFunc(n.ShownUnder(address.SideBySide), func(l *Lesson) bool {
		return l.Pending || diag.HasErrors(l.Problems)
	})
}

// nameVariants says of each problem which variants have it, unless all do.
func nameVariants(texts []*Text) {
	having := map[diag.Problem][]string{}
	for i, t := range texts {
		for _, p := range diag.Sorted(t.Problems) {
			having[p] = append(having[p], strconv.Itoa(i+1))
		}
	}
	for _, t := range texts {
		for i, p := range t.Problems {
			if variants := having[p]; len(variants) < len(texts) {
				t.problems[i].Message = "variant " + variants[0] + ": " + p.Message
				if len(variants) > 1 {
					t.problems[i].Message += " (likewise " + listed(variants[1:]) + ")"
				}
			}
		}
	}
}

// listed joins the first few items.
func listed(items []string) string {
	const shown = 8
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

func noteSameAnswers(first *Entry, lang locale.Lang) {
	earliest := map[string]int{}
	var repeats []string
	for _, n := range first.variants {
		answers := n.Shown(lang).Answers()
		if other := earliest[fmt.Sprint(answers)]; other > 0 && len(answers) > 0 {
			repeats = append(repeats, fmt.Sprintf("%d and %d", other, n.Variant))
		} else {
			earliest[fmt.Sprint(answers)] = n.Variant
		}
	}
	if l := first.Shown(lang); len(repeats) > 0 {
		note := diag.FileNote(l.Source.Path, "variants %s have the same answers", listed(repeats))
		l.problems = append(l.problems, note.WithFix("draw from wider ranges, before the sheet is handed out"))
	}
}

// warnOfDifferentTwins catches twins that would give one variant two sets of numbers, while one key marks both.
func warnOfDifferentTwins(first *Entry) {
	if !first.Paired() || first.Twins[locale.Russian].File.Draft || first.Twins[locale.Chinese].File.Draft {
		return
	}
	for _, n := range first.variants {
		ru, zh := n.Twins[locale.Russian], n.Twins[locale.Chinese]
		if !slices.Equal(ru.Answers(), zh.Answers()) {
			warning := diag.FileWarning(zh.Source.Path, "variant %d has other answers than in %s: %v, not %v",
				n.Variant, ru.Source.Path, zh.Answers(), ru.Answers())
			zh.problems = append(zh.problems,
				warning.WithFix("give the twins the same directives, with the same ids, in the same order"))
			return
		}
	}
}

// inOwnVariant keeps a link from a variant to its own lesson in that variant.
func (l *linker) inOwnVariant(to *Entry) *Entry {
	if own := l.from.home.Entry; own != nil && own.First() == to {
		return own
	}
	return to
}

// variantAt finds a later variant by its path, or returns nil.
func (c *Course) variantAt(page string) *Entry {
	dir, name := path.Split(page)
	variant, _ := strconv.Atoi(name) // 0 for any other name
	if n := c.ByPath[strings.TrimSuffix(dir, "/")]; n != nil && variant > 1 && variant <= len(n.variants) {
		return n.variants[variant-1]
	}
	return nil
}
