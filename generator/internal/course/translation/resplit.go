package translation

import (
	"regexp"
	"slices"
	"sort"
)

// The release that wrote a lock may have cut the same text into other sections: it knew fewer dialects, so a heading
// in a box or a comment started a section, one right under an <img> did not, and Hugo's front matter was text.

var possibleHeading = regexp.MustCompile(`(?m)^ {0,3}(?:#{1,6}(?:[ \t]|$)|\S.*\n {0,3}(?:=+|-+)[ \t]*$)`)

// maxSkippedHeadings bounds the headings that one accepted section may hold, and so the search.
const maxSkippedHeadings = 32

// resplit reports whether some cut of a twin at its headings has exactly the accepted hashes, so that nothing was edited.
// It then gives, for each of them, the present section in which that text starts, or none for an absent one.
func resplit(accepted []sectionHash, twin *Twin) (sections []int, ok bool) {
	text := twin.Source.Text
	cuts := []int{len(text)}
	for _, m := range possibleHeading.FindAllStringIndex(text, -1) {
		cuts = append(cuts, m[0])
	}
	for _, section := range twin.Sections[1:] {
		cuts = append(cuts, section.Offset)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	if sections, ok = resplitFrom(twin.Sections[0].Offset, cuts, accepted, twin); ok {
		return sections, true
	}
	return resplitFrom(0, cuts, accepted, twin)
}

func resplitFrom(start int, cuts []int, accepted []sectionHash, twin *Twin) (sections []int, ok bool) {
	text := twin.Source.Text
	for _, hash := range accepted {
		if hash.absent() {
			sections = append(sections, none)
			continue
		}
		ends := cuts[sort.SearchInts(cuts, start):]
		ends = ends[:min(len(ends), maxSkippedHeadings)]
		i := slices.IndexFunc(ends, func(end int) bool { return digest(text[start:end], textDigits) == hash.text })
		if i < 0 {
			return nil, false
		}
		sections, start = append(sections, twin.sectionIndex(start)), ends[i]
	}
	return sections, start == len(text)
}
