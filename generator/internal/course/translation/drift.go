package translation

import (
	"fmt"

	"urok/generator/internal/base/diag"
)

// Drift warns once of each difference between twins in sections, display formulas, figures, callouts,
// values, answers and ticked options.
func Drift(p Pair) []diag.Problem {
	c := newComparison(p)
	if c == nil {
		return nil
	}
	d := &drift{comparison: c}
	d.compareLevels()
	d.reportUnmatchedSections()
	contents := d.contents()
	d.compareItems(contents.items)
	d.compareCallouts(contents.callouts)
	d.compareValues(contents.values)
	d.compareTasks(contents.tasks)
	return diag.Sorted(d.problems)
}

// comparison is two twins with their sections aligned, and what was found in them.
type comparison struct {
	twins    [2]*Twin
	rows     [][2]int
	problems []diag.Problem
}

// newComparison is nil unless there are two twins.
func newComparison(p Pair) *comparison {
	twins, ok := p.both()
	if !ok {
		return nil
	}
	return &comparison{twins: twins, rows: Align(twins[0], twins[1])}
}

func (c *comparison) section(side, index int) *Section {
	return &c.twins[side].Sections[index]
}

func (c *comparison) place(side, offset int) string {
	return c.twins[side].Source.Place(offset)
}

// isPaired reports whether both twins have the section of a row.
func (c *comparison) isPaired(row int) bool {
	return onlySide(c.rows[row]) == none
}

// counterpart names the other side's section of a paired row.
func (c *comparison) counterpart(side, row int) string {
	other := c.section(1-side, c.rows[row][1-side])
	return sectionName(other.Title) + " of the twin at " + c.place(1-side, other.Offset)
}

type drift struct {
	*comparison
	// What follows from a difference already reported is not reported again.
	figuresDiffer bool
	differingData []string
}

func (d *drift) warn(side, offset int, format string, args ...any) {
	d.problems = append(d.problems, d.twins[side].Source.Warningf(offset, format, args...))
}

// reportMissing warns of a thing that only one side has, unless its whole section is reported.
func (d *drift) reportMissing(side, row, offset int, name string) {
	if d.isPaired(row) {
		d.warn(side, offset, "%s is missing from %s", name, d.counterpart(side, row))
	}
}

// onlySide is the only side that row has, or none if it has both.
func onlySide(row [2]int) int {
	switch {
	case row[1] == none:
		return 0
	case row[0] == none:
		return 1
	}
	return none
}

// compareLevels takes a run of headings shifted alike, such as a section and its subsections, for one difference.
func (d *drift) compareLevels() {
	lastShift := 0
	for _, row := range d.rows {
		if onlySide(row) != none {
			continue
		}
		first, second := d.section(0, row[0]), d.section(1, row[1])
		shift := second.Level - first.Level
		if shift != 0 && shift != lastShift {
			d.warn(1, second.Offset, "%s has a heading of level %d, but its twin at %s has level %d",
				sectionName(second.Title), second.Level, d.place(0, first.Offset), first.Level)
		}
		lastShift = shift
	}
}

// unmatchedSection is a section with no counterpart, together with its subsections that have none.
type unmatchedSection struct {
	side, index int
	subsections int
	after       int // the section of the other side that it would follow
}

func (d *drift) unmatchedSections() (unmatched [2][]unmatchedSection) {
	var last, next [2]int // the latest section of each side, and the one that would extend its latest unmatched section
	for _, row := range d.rows {
		side := onlySide(row)
		if side == none {
			last = row
			continue
		}
		index, n := row[side], len(unmatched[side])
		if n > 0 && next[side] == index && d.section(side, index).Level > d.section(side, unmatched[side][n-1].index).Level {
			unmatched[side][n-1].subsections++
		} else {
			unmatched[side] = append(unmatched[side], unmatchedSection{side: side, index: index, after: last[1-side]})
		}
		last[side], next[side] = index, index+1
	}
	return unmatched
}

func (d *drift) reportUnmatchedSections() {
	unmatched := d.unmatchedSections()
	var keys [2][]string
	for side := range unmatched {
		for _, s := range unmatched[side] {
			keys[side] = append(keys[side], d.twins[side].features()[s.index].key)
		}
	}
	moved := map[unmatchedSection]bool{}
	for _, pair := range uniquePairs(keys[0], keys[1]) {
		first, second := unmatched[0][pair[0]], unmatched[1][pair[1]]
		moved[first], moved[second] = true, true
		section := d.section(1, second.index)
		d.warn(1, section.Offset, "%s stands in another order than its twin at %s", sectionName(section.Title),
			d.place(0, d.section(0, first.index).Offset))
	}
	for _, s := range append(unmatched[0], unmatched[1]...) {
		if moved[s] {
			continue
		}
		section, neighbour := d.section(s.side, s.index), d.section(1-s.side, s.after)
		name := sectionName(section.Title)
		if s.subsections > 0 {
			name += fmt.Sprintf(", with %s,", diag.Plural(s.subsections, "subsection"))
		}
		d.warn(s.side, section.Offset, "%s is missing from the twin, where it would follow %s at %s",
			name, sectionName(neighbour.Title), d.place(1-s.side, neighbour.Offset))
	}
}
