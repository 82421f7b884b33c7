package translation

import (
	"slices"

	"urok/generator/internal/locale"
)

// StaleSection is a section that changed in one twin and not in the other.
type StaleSection struct {
	Title       string // "" for the text before the first heading
	Place       string // "file:line:column"
	Counterpart int    // index of its section in the stale twin, or -1
	Removed     bool   // the section is gone, so Title and Place are those of its counterpart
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
	twins [2]*Twin
	rows  record
	edits [2]edits
}

// edits leads from the rows of a record to the present sections of one twin.
type edits struct {
	now     []int         // by row: the section's index, or none
	changed []bool        // by row: edited or removed
	added   map[int][]int // the new sections that follow a row
}

// history is nil unless both twins exist and were accepted.
func (l *Lock) history(p Pair) *history {
	twins, ok := p.both()
	rows := l.find(p)
	if !ok || rows == nil {
		return nil
	}
	return &history{twins, rows, [2]edits{trace(rows, 0, twins[0]), trace(rows, 1, twins[1])}}
}

func trace(rows record, side int, twin *Twin) edits {
	const scoreEdited, scoreSameTitle, scoreUnchanged = 1, 100, 300
	e := edits{now: slices.Repeat([]int{none}, len(rows)), changed: make([]bool, len(rows)), added: map[int][]int{}}
	before, after := make([]sectionHash, len(rows)), hashes(twin)
	for r, row := range rows {
		before[r] = row[side]
	}
	score := func(r, i int) int {
		switch {
		case before[r].text == after[i].text:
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
			lastRow, e.now[r], e.changed[r] = r, i, before[r].text != after[i].text
		}
	}
	return e
}

func (e edits) any() bool {
	return len(e.added) > 0 || slices.Contains(e.changed, true)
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
	own, other := h.edits[side], h.edits[1-side]
	describe := func(side, index, counterpart int) StaleSection {
		twin := h.twins[side]
		return StaleSection{Title: twin.Sections[index].Title, Place: twin.Source.Place(twin.Sections[index].Offset), Counterpart: counterpart}
	}
	var sections []StaleSection
	for r, row := range h.rows {
		switch counterpart := other.now[r]; {
		case !own.changed[r] || other.changed[r]:
		case row[side].absent(): // it has caught up with a section that only the other had
		case own.now[r] != none:
			sections = append(sections, describe(side, own.now[r], counterpart))
		case counterpart != none:
			removed := describe(1-side, counterpart, counterpart)
			removed.Removed = true
			sections = append(sections, removed)
		}
		for _, index := range own.added[r][min(len(own.added[r]), len(other.added[r])):] {
			sections = append(sections, describe(side, index, none))
		}
	}
	return sections
}
