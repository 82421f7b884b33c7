package translation

import (
	"cmp"
	"hash/crc32"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What each kind of similarity adds to the score of two sections.
const (
	scoreAny    = 100
	scoreLevel  = 600
	scoreLength = 400
	scoreWords  = 1200
	scoreTitle  = 1500
	scoreItems  = 2500
	scoreID     = 50_000
)

// Align matches the sections of two twins. It lists each section once, in order, beside its counterpart or -1.
func Align(a, b *Twin) [][2]int {
	featuresA, featuresB := a.features(), b.features()
	return match(sectionKeys(featuresA), sectionKeys(featuresB), func(i, j int) int {
		switch {
		case i == 0 && j == 0:
			return scoreID
		case i == 0 || j == 0:
			return 0
		}
		return featuresA[i].similarity(&featuresB[j])
	})
}

// features are the traits of a section that survive translation.
type features struct {
	level  int
	id     string
	slug   string
	key    string // equal for sections that surely correspond, or ""
	length int
	words  bitSet // Latin words and numbers: inline formulas, links, names
	title  bitSet // those of the heading
	items  bitSet
}

func (t *Twin) sectionFeatures() (all []features) {
	for i := range t.Sections {
		all = append(all, featuresOfSection(&t.Sections[i]))
	}
	return all
}

func sectionKeys(all []features) []string {
	keys := make([]string, len(all))
	for i := 1; i < len(all); i++ { // the opening texts always correspond
		keys[i] = all[i].key
	}
	return keys
}

func featuresOfSection(section *Section) features {
	p := featuresOfText(section.Text)
	p.level, p.id, p.slug = section.Level, section.ID, section.Slug
	heading, _, _ := strings.Cut(section.Text, "\n")
	for word := range strings.FieldsFuncSeq(heading, separatesNeutralWords) {
		// Headings that are numbered by hand shift with every inserted section.
		if strings.ContainsFunc(word, unicode.IsLetter) {
			p.title.add(word)
		}
	}
	var items strings.Builder
	for _, item := range section.Items {
		key := item.key()
		p.items.add(key)
		items.WriteString(key + "\n")
	}
	p.key = cmp.Or(items.String(), neutralID(section.ID))
	return p
}

func featuresOfText(text string) (p features) {
	for _, r := range text {
		p.length++
		if unicode.Is(unicode.Han, r) {
			p.length += lettersPerHan - 1
		}
	}
	for word := range strings.FieldsFuncSeq(text, separatesNeutralWords) {
		p.words.add(word)
	}
	return p
}

func separatesNeutralWords(r rune) bool {
	return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// neutralID is id if a twin can have it too, as it can one that is set with {#id}.
func neutralID(id string) string {
	if strings.ContainsFunc(id, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return ""
	}
	return id
}

func (p *features) similarity(q *features) int {
	score := scoreAny + scoreLength*min(p.length, q.length)/max(p.length, q.length, 1) +
		p.words.overlap(&q.words, scoreWords) + p.title.overlap(&q.title, scoreTitle) + p.items.overlap(&q.items, scoreItems)
	if p.level == q.level {
		score += scoreLevel
	}
	if p.id != "" && (p.id == q.id || p.id == q.slug) || q.id != "" && q.id == p.slug {
		score += scoreID
	}
	return score
}

// bitSet is a set of strings, each reduced to one bit, so that comparing two takes constant time.
type bitSet [8]uint64

func (s *bitSet) add(text string) {
	bit := crc32.ChecksumIEEE([]byte(text)) % uint32(64*len(s))
	s[bit/64] |= 1 << (bit % 64)
}

// overlap is the share of their members that two sets have in common, out of scale.
func (s *bitSet) overlap(t *bitSet, scale int) int {
	common, all := 0, 0
	for i := range s {
		common += bits.OnesCount64(s[i] & t[i])
		all += bits.OnesCount64(s[i] | t[i])
	}
	return scale * common / max(all, 1)
}
