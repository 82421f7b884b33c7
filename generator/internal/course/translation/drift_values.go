package translation

import (
	"cmp"
	"slices"
	"strconv"
)

// placedCallout is a callout with the row of its section.
type placedCallout struct {
	Callout
	row     int
	answers string // the numbers of its answers, which tell exercises without ids apart
	missing bool   // the twin lacks it
	// sharedID is set if both twins give the callout this id, so that its answers must agree among themselves.
	sharedID string
}

// placedValue is a value with the row of its section, and the last callout that opens before it there.
type placedValue struct {
	Value
	row     int
	callout *placedCallout
}

// compareValues compares the values, answers and callouts of each section, in any order, as a sentence may be turned round.
func (d *drift) compareValues() {
	callouts, values := d.placedValues()
	d.compareCallouts(callouts)

	inSection := func(key func(placedValue) string) func(placedValue) string {
		return func(v placedValue) string { return strconv.Itoa(v.row) + " " + key(v) }
	}
	_, rest := pairOff(values, inSection(placedValue.result))
	for side := range rest {
		rest[side] = slices.DeleteFunc(rest[side], placedValue.isReportedElsewhere)
	}
	typedAlike, rest := pairOff(rest, inSection(func(v placedValue) string { return v.scope() + v.Typed }))
	for _, pair := range typedAlike {
		if !d.figuresDiffer {
			d.reportDifferentValues(pair)
		}
	}
	sameKind, rest := pairOff(rest, inSection(placedValue.scope))
	for _, pair := range sameKind {
		d.reportDifferentValues(pair)
	}
	d.reportUnmatchedValues(rest, values)
}

func (d *drift) placedValues() (callouts [2][]*placedCallout, values [2][]placedValue) {
	for r, row := range d.rows {
		for side, index := range row {
			if index == none {
				continue
			}
			section := d.section(side, index)
			var following []*placedCallout
			for _, callout := range section.Callouts {
				following = append(following, &placedCallout{Callout: callout, row: r})
			}
			callouts[side] = append(callouts[side], following...)
			last := &placedCallout{}
			for _, value := range section.Values {
				for len(following) > 0 && following[0].Offset <= value.Offset {
					last, following = following[0], following[1:]
				}
				if value.Answer {
					last.answers += value.Shown + " "
				}
				values[side] = append(values[side], placedValue{value, r, last})
			}
		}
	}
	return callouts, values
}

func (d *drift) compareCallouts(callouts [2][]*placedCallout) {
	kindInSection := func(c *placedCallout) string { return strconv.Itoa(c.row) + " " + c.Kind }
	pairs, rest := pairOff(callouts,
		func(c *placedCallout) string { return kindInSection(c) + " " + c.ID + " " + c.answers },
		func(c *placedCallout) string { return kindInSection(c) + " " + c.ID },
		func(c *placedCallout) string { return kindInSection(c) + " " + c.answers },
		kindInSection)
	for _, pair := range pairs {
		if pair[0].ID == pair[1].ID {
			pair[0].sharedID, pair[1].sharedID = pair[0].ID, pair[0].ID
		}
	}
	moved, rest := pairOff(rest, func(c *placedCallout) string { return c.Kind + " " + c.ID + " " + c.answers })
	for _, pair := range moved {
		pair[0].missing, pair[1].missing = true, true
		d.reportMoved([2]int{pair[0].row, pair[1].row}, [2]int{pair[0].Offset, pair[1].Offset}, "the "+pair[1].Kind)
	}
	for side := range rest {
		for _, callout := range rest[side] {
			callout.missing = true
			d.reportMissing(side, callout.row, callout.Offset, "the "+callout.Kind)
		}
	}
}

// scope is equal for values that may stand for each other.
func (v placedValue) scope() string {
	if v.Answer {
		return "answer " + v.callout.sharedID + " "
	}
	return "value "
}

func (v placedValue) result() string { return v.scope() + cmp.Or(v.Shown, v.Typed) }

func (v placedValue) name() string {
	if v.Answer {
		return "<<answer " + v.Typed + ">>"
	}
	return "<<value " + v.Typed + ">>"
}

// isReportedElsewhere is true of a value whose difference is a part of its formula's or its callout's.
func (v placedValue) isReportedElsewhere() bool { return v.InDisplay || v.callout.missing }

func (d *drift) reportDifferentValues(pair [2]placedValue) {
	first, second := pair[0], pair[1]
	if first.Shown == "" || second.Shown == "" || !d.isPaired(first.row) { // one that failed has its error
		return
	}
	d.warn(1, second.Offset, "%s differs from its twin %s at %s: %s here, %s there",
		second.name(), first.name(), d.place(0, first.Offset), second.Shown, first.Shown)
}

func (d *drift) reportUnmatchedValues(unmatched, all [2][]placedValue) {
	type mention struct {
		side, row int
		result    string
	}
	mentioned := map[mention]bool{}
	for side := range all {
		for _, v := range all[side] {
			mentioned[mention{side, v.row, v.result()}] = true
		}
	}
	// A translator may say a number again, or say "it".
	for side := range unmatched {
		unmatched[side] = slices.DeleteFunc(unmatched[side], func(v placedValue) bool {
			return v.Shown == "" || !v.Answer && mentioned[mention{1 - side, v.row, v.result()}]
		})
	}
	moved, rest := pairOff(unmatched, placedValue.result)
	for _, pair := range moved {
		d.reportMoved([2]int{pair[0].row, pair[1].row}, [2]int{pair[0].Offset, pair[1].Offset}, pair[1].name())
	}
	for side := range rest {
		for _, v := range rest[side] {
			d.reportMissing(side, v.row, v.Offset, v.name())
		}
	}
}

func (d *drift) reportMoved(rows, offsets [2]int, name string) {
	if d.isPaired(rows[0]) && d.isPaired(rows[1]) {
		d.warn(1, offsets[1], "%s stands in another section than its twin at %s", name, d.place(0, offsets[0]))
	}
}
