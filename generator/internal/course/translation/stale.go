package translation

import (
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
)

// StaleSection is a section, or a field of the front matter, that changed in one twin and not in the other.
type StaleSection struct {
	Title       string // "" for the text before the first heading, and for a field
	Field       string // "title" or "description", or "" for a section
	Place       string // "file:line:column"
	Counterpart int    // index of its section in the stale twin, or -1; 0 for a field
	After       int    // if Counterpart is -1: the section of the stale twin that it would follow
	Removed     bool   // the section is gone, so Title and Place are those of its counterpart

	index    int    // of the section or field in the twin that changed; none if it is gone
	followed bool   // the other twin has changed there too, so its update has at least begun
	accepted string // the hash of its text as accepted; "" if it is new
}

func (s StaleSection) name() string {
	if s.Field != "" {
		return "the " + s.Field
	}
	return sectionName(s.Title)
}

// Stale returns the language of the twin that is behind, and the changes that it lacks, or "" and nil.
// With a source language, only that one can leave its twin behind.
func (l *Lock) Stale(p Pair, source locale.Lang) (lang locale.Lang, sections []StaleSection) {
	if h := l.history(p); h != nil {
		return h.stale(source)
	}
	return "", nil
}

// history is the record of an accepted pair, and the edits of each twin since.
type history struct {
	twins  [2]*Twin
	record record
	edits  [2]edits
}

// edits leads from a record to the present state of one twin.
type edits struct {
	fieldChanged [len(fieldNames)]bool
	now          []int         // by row: the section's index, or none
	changed      []bool        // by row: edited or removed
	added        map[int][]int // the new sections that follow a row
}

// history is nil unless both twins exist and were accepted.
func (l *Lock) history(p Pair) *history {
	twins, ok := p.both()
	accepted, found := l.find(p)
	if !ok || !found {
		return nil
	}
	return &history{twins, accepted, [2]edits{editsSince(accepted, 0, twins[0]), editsSince(accepted, 1, twins[1])}}
}

func editsSince(accepted record, side int, twin *Twin) edits {
	const scoreEdited, scoreSameTitle, scoreUnchanged = 1, 100, 300
	rows := accepted.sections
	e := edits{now: slices.Repeat([]int{none}, len(rows)), changed: make([]bool, len(rows)), added: map[int][]int{}}
	for i, hash := range fieldHashes(twin) {
		was := accepted.fields[i][side]
		e.fieldChanged[i] = was != "" && was != hash
	}

	before, after := make([]sectionHash, len(rows)), twin.hashes()
	for r, row := range rows {
		before[r] = row[side]
	}
	// Older locks counted a footnote in the section that defines it.
	asWritten := make([]string, len(after))
	for i, section := range twin.Sections {
		asWritten[i] = after[i].text
		if strings.Contains(section.Text, "[^") {
			asWritten[i] = digest(section.Text, textDigits)
		}
	}
	unchanged := func(r, i int) bool { return before[r].text == after[i].text || before[r].text == asWritten[i] }
	score := func(r, i int) int {
		switch {
		case unchanged(r, i):
			return scoreUnchanged
		case before[r].title == after[i].title:
			return scoreSameTitle
		}
		return scoreEdited
	}
	lastRow := 0
	for _, pair := range match(before, after, score) {
		switch r, i := pair[0], pair[1]; {
		case r == none:
			e.added[lastRow] = append(e.added[lastRow], i)
		case i == none:
			lastRow, e.changed[r] = r, !before[r].absent()
		default:
			lastRow, e.now[r], e.changed[r] = r, i, !unchanged(r, i)
		}
	}
	if len(e.added) > 0 || slices.Contains(e.changed, true) {
		if sections, unedited := resplit(before, twin); unedited {
			e.now, e.changed, e.added = sections, make([]bool, len(rows)), nil
		}
	}
	return e
}

func (h *history) stale(source locale.Lang) (locale.Lang, []StaleSection) {
	ahead := [2][]StaleSection{h.oneSidedChanges(0), h.oneSidedChanges(1)}
	for side, lang := range locale.Langs {
		// With no source, twins that are each ahead somewhere have both changed, and neither is the stale one.
		if len(ahead[side]) > 0 && (source == lang || source == "" && len(ahead[1-side]) == 0) {
			return lang.Other(), ahead[side]
		}
	}
	return "", nil
}

// oneSidedChanges lists the changes of one side where the other side has none.
func (h *history) oneSidedChanges(side int) []StaleSection {
	return slices.DeleteFunc(h.changesToFollow(side), func(s StaleSection) bool { return s.followed })
}

// changesToFollow lists the changes of one side that the other side needs too.
func (h *history) changesToFollow(side int) []StaleSection {
	own, other := h.edits[side], h.edits[1-side]
	var sections []StaleSection
	// What was accepted as a copy of the other twin's words has only been translated since, and what has become
	// a copy is only untranslated. Neither leaves the other twin behind.
	isCopy := func(sameHash bool, otherText string) bool {
		return sameHash && amountIn(locale.Langs[1-side], otherText) > 0
	}
	for i, hashes := range h.record.fields {
		ownText, otherText := h.twins[side].fields()[i].Text, h.twins[1-side].fields()[i].Text
		if own.fieldChanged[i] && ownText != otherText && !isCopy(hashes[0] == hashes[1], otherText) {
			changed := h.changedField(side, i)
			changed.followed = other.fieldChanged[i]
			sections = append(sections, changed)
		}
	}
	last := 0 // the latest section of the other side
	for r, row := range h.record.sections {
		counterpart := other.now[r]
		switch {
		case !own.changed[r]:
		case row[side].absent(): // it has caught up with a section that only the other had
		case counterpart != none && isCopy(row[0].text == row[1].text, h.twins[1-side].Sections[counterpart].Text):
		case counterpart != none && own.now[r] != none &&
			isCopy(h.twins[side].hashes()[own.now[r]].text == row[1-side].text,
				h.twins[1-side].Sections[counterpart].Text):
		case own.now[r] != none:
			edited := h.changedSection(side, own.now[r])
			edited.Counterpart, edited.After, edited.accepted = counterpart, last, row[side].text
			edited.followed = other.changed[r]
			sections = append(sections, edited)
		case counterpart != none:
			removed := h.changedSection(1-side, counterpart)
			removed.Counterpart, removed.Removed, removed.index, removed.followed = counterpart, true, none, other.changed[r]
			sections = append(sections, removed)
		}
		last = max(last, counterpart)
		if n := len(other.added[r]); n > 0 {
			last = other.added[r][n-1]
		}
		for i, index := range own.added[r] {
			added := h.changedSection(side, index)
			added.After = last
			if i < len(other.added[r]) {
				added.Counterpart, added.followed = other.added[r][i], true
			}
			sections = append(sections, added)
		}
	}
	return sections
}

func (h *history) changedField(side, i int) StaleSection {
	twin := h.twins[side]
	return StaleSection{
		Field: fieldNames[i], Place: twin.Source.Place(twin.fields()[i].Offset), index: i, accepted: h.record.fields[i][side],
	}
}

func (h *history) changedSection(side, index int) StaleSection {
	twin := h.twins[side]
	section := twin.Sections[index]
	return StaleSection{Title: section.Title, Place: twin.Source.Place(section.Offset), Counterpart: none, index: index}
}

// describeChanges names all that changed in one twin, whether or not it changed in the other.
func (h *history) describeChanges(side int) []string {
	var sentences []string
	say := func(section StaleSection, event string) {
		sentences = append(sentences, section.name()+" "+event+" "+string(locale.Langs[side])+" ("+section.Place+")")
	}
	own := h.edits[side]
	for i, changed := range own.fieldChanged {
		if changed {
			say(h.changedField(side, i), "changed in")
		}
	}
	for r, changed := range own.changed {
		switch counterpart := h.edits[1-side].now[r]; {
		case !changed:
		case own.now[r] != none:
			say(h.changedSection(side, own.now[r]), "changed in")
		case counterpart != none:
			say(h.changedSection(1-side, counterpart), "was removed from")
		default:
			sentences = append(sentences, "a section was removed from "+string(locale.Langs[side]))
		}
		for _, index := range own.added[r] {
			say(h.changedSection(side, index), "is new in")
		}
	}
	return sentences
}
