package translation

import (
	"cmp"
	"slices"
	"strconv"
)

// placedValue is a value with the row of its section, and the last callout that opens before it there.
type placedValue struct {
	Quantity
	row     int
	callout *placedCallout
}

// compareValues compares the answers of each exercise in order, and the values of each section in any order, as a
// sentence may be turned round.
func (d *drift) compareValues(values [2][]placedValue) {
	var answers, shown [2][]placedValue
	for side := range values {
		for _, v := range values[side] {
			if !v.Answer {
				shown[side] = append(shown[side], v)
			} else if !v.isReportedElsewhere() {
				answers[side] = append(answers[side], v)
			}
		}
	}
	inSection := func(key func(placedValue) string) func(placedValue) string {
		return func(v placedValue) string { return strconv.Itoa(v.row) + " " + key(v) }
	}
	_, rest := pairOff(shown, inSection(placedValue.result))
	for side := range rest {
		rest[side] = slices.DeleteFunc(rest[side], placedValue.isReportedElsewhere)
	}
	pairs, rest := pairOff(rest,
		inSection(func(v placedValue) string { return v.Typed }), inSection(func(placedValue) string { return "" }))
	answerPairs, unpairedAnswers := pairInOrder(answers,
		func(v placedValue) exerciseID { return v.callout.exercise(v.row) }, placedValue.result)
	for _, pair := range slices.Concat(pairs, answerPairs) {
		d.compareValue(pair[0], pair[1])
	}
	d.reportUnmatchedValues(withoutRepeats(rest, shown))
	d.reportUnmatchedValues(unpairedAnswers)
}

func (v placedValue) result() string { return cmp.Or(v.Shown, v.Typed) }

func (v placedValue) name() string {
	if v.Answer {
		return "<<answer " + v.Typed + ">>"
	}
	return "<<value " + v.Typed + ">>"
}

// isReportedElsewhere is true of a value whose difference is a part of its formula's or its callout's.
func (v placedValue) isReportedElsewhere() bool { return v.InDisplay || v.callout.missing }

func (d *drift) compareValue(first, second placedValue) {
	switch {
	case first.Shown == second.Shown, !d.isPaired(first.row):
	case first.Shown == "" || second.Shown == "": // it failed, and has its error
	case first.Typed == second.Typed && d.figuresDiffer:
	default:
		d.warn(1, second.Offset, "%s differs from its twin %s at %s: %s here, %s there",
			second.name(), first.name(), d.place(0, first.Offset), second.Shown, first.Shown)
	}
}

// withoutRepeats drops the values that the twin's section shows too: a translator may say a number again, or say "it".
func withoutRepeats(unmatched, all [2][]placedValue) [2][]placedValue {
	type mention struct {
		row    int
		result string
	}
	for side := range unmatched {
		mentioned := map[mention]bool{}
		for _, v := range all[1-side] {
			mentioned[mention{v.row, v.result()}] = true
		}
		unmatched[side] = slices.DeleteFunc(unmatched[side], func(v placedValue) bool {
			return mentioned[mention{v.row, v.result()}]
		})
	}
	return unmatched
}

func (d *drift) reportUnmatchedValues(unmatched [2][]placedValue) {
	for side := range unmatched {
		unmatched[side] = slices.DeleteFunc(unmatched[side], func(v placedValue) bool { return v.Shown == "" })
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
	within := "section"
	if rows[0] == rows[1] {
		within = "exercise"
	}
	if d.isPaired(rows[0]) && d.isPaired(rows[1]) {
		d.warn(1, offsets[1], "%s stands in another %s than its twin at %s", name, within, d.place(0, offsets[0]))
	}
}
