package linked

import (
	"crypto/sha256"
	"encoding/binary"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"urok/generator/internal/markdown"
)

// Fingerprints are short hashes of what texts show: each sentence, formula, figure and picture, sorted.
// A printed file records them, so that a later build can tell whether it holds anything that is no longer published.
// They leave numbering and the theme out, so a book outlives new lessons and paragraphs.
type Fingerprints []uint32

// Covers reports whether f has all of others.
func (f Fingerprints) Covers(others Fingerprints) bool {
	return !slices.ContainsFunc(others, func(hash uint32) bool {
		_, found := slices.BinarySearch(f, hash)
		return !found
	})
}

// Fingerprints hashes what the texts show to readers.
func (c *Course) Fingerprints(texts []*Text) Fingerprints {
	hashes := map[uint32]bool{}
	add := func(piece string) {
		sum := sha256.Sum256([]byte(strings.TrimSpace(piece)))
		hashes[binary.BigEndian.Uint32(sum[:])] = true
	}
	for _, t := range texts {
		add(t.Title)
		for i, section := range t.Doc.Sections {
			if section.Heading != nil {
				add(t.HeadingText(section.Heading))
			}
			for sentence := range strings.FieldsFuncSeq(t.Doc.SectionText(i, t.Compiled, nil), endsSentence) {
				add(sentence)
			}
		}
		c.addNonProse(t, add)
	}
	return slices.Sorted(maps.Keys(hashes))
}

func endsSentence(r rune) bool { return strings.ContainsRune(".!?。！？", r) }

// addNonProse adds what the plain text of a section leaves out.
func (c *Course) addNonProse(t *Text, add func(piece string)) {
	shown := func(offset int) bool { return t.Solutions == markdown.SolutionsShown || !t.Doc.Withholds(offset) }
	for _, f := range t.Formulas {
		if shown(f.Source.Offset(0)) {
			add(f.TeX)
		}
	}
	if !t.withholdsAny() { // a solution may have no text of its own, as the ticks of a choice list have none
		add("nothing is withheld in " + string(t.Lang) + " " + t.Title)
	}
	for _, figure := range t.Figures {
		if figure.Anchor != nil && shown(figure.Anchor.Offset) {
			add(string(figure.CSV()))
		}
	}
	for _, link := range t.Links {
		to := t.Destinations[link]
		if asset, ok := c.assets[to.Path]; ok && link.Picture && shown(link.Offset) {
			picture := asset.Data
			if picture == nil {
				picture, _ = fs.ReadFile(c.FS, asset.File) // one that cannot be read is not shown
			}
			add(string(picture))
		} else if to.Kind == ToURL && shown(link.Offset) {
			add(to.URL)
		}
	}
}
