package translation

import (
	"sort"
	"strconv"

	"urok/generator/internal/markdown"
)

// placedCallout is a callout with the row of its section. It is taken to last until the next one opens.
type placedCallout struct {
	markdown.Anchor
	row     int
	answers string // its answers and boxes, which tell which exercise a twin lacks
	missing bool   // the twin lacks it
	pair    int    // from 1; the same in its counterpart
}

// exerciseID is the same in both twins for an exercise, or for all of a section that is in none.
type exerciseID struct{ row, pair int }

func (c *placedCallout) exercise(row int) exerciseID {
	if c.Kind != "exercise" && c.Kind != "problem" {
		return exerciseID{row: row}
	}
	return exerciseID{row, c.pair}
}

// placedTask is a box of a list, such as the options of a question, placed as a [placedValue] is.
type placedTask struct {
	markdown.Task
	row     int
	callout *placedCallout
}

func (t placedTask) box() string {
	if t.Done {
		return "[x]"
	}
	return "[ ]"
}

// sectionContents is what the sections of both twins hold.
type sectionContents struct {
	items    [2][]placedItem
	callouts [2][]*placedCallout
	values   [2][]placedValue
	tasks    [2][]placedTask
}

func (d *drift) contents() (all sectionContents) {
	for r, row := range d.rows {
		for side, index := range row {
			if index != none {
				all.add(side, r, d.section(side, index))
			}
		}
	}
	return all
}

func (all *sectionContents) add(side, row int, section *Section) {
	for _, item := range section.Items {
		all.items[side] = append(all.items[side], placedItem{item, row})
	}
	callouts := []*placedCallout{{}} // the first stands for the text before any
	for _, anchor := range section.Callouts {
		callouts = append(callouts, &placedCallout{Anchor: *anchor, row: row})
	}
	all.callouts[side] = append(all.callouts[side], callouts[1:]...)
	calloutAt := func(offset int) *placedCallout {
		return callouts[sort.Search(len(section.Callouts), func(i int) bool { return section.Callouts[i].Offset > offset })]
	}
	for _, value := range section.Values {
		placed := placedValue{value, row, calloutAt(value.Offset)}
		if value.Answer {
			placed.callout.answers += value.Shown + " "
		}
		all.values[side] = append(all.values[side], placed)
	}
	for _, task := range section.Tasks {
		placed := placedTask{task, row, calloutAt(task.Offset)}
		placed.callout.answers += placed.box()
		all.tasks[side] = append(all.tasks[side], placed)
	}
}

// compareCallouts pairs the callouts of each kind in a section by their ids, and the rest in order.
func (d *drift) compareCallouts(callouts [2][]*placedCallout) {
	kindInSection := func(c *placedCallout) string { return strconv.Itoa(c.row) + " " + c.Kind }
	byID, rest := pairOff(callouts, func(c *placedCallout) string {
		if c.Name == "" {
			return ""
		}
		return kindInSection(c) + " " + c.Name
	})
	byOrder, rest := pairInOrder(rest, kindInSection, func(c *placedCallout) string { return c.answers })
	for i, pair := range append(byID, byOrder...) {
		pair[0].pair, pair[1].pair = i+1, i+1
	}
	moved, rest := pairOff(rest, func(c *placedCallout) string { return c.Kind + " " + c.Name + " " + c.answers })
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

// compareTasks reports the first box of each exercise that differs, since a tick that has moved changes two.
func (d *drift) compareTasks(tasks [2][]placedTask) {
	exercise := func(t placedTask) exerciseID { return t.callout.exercise(t.row) }
	reported := map[exerciseID]bool{}
	isFirst := func(t placedTask) bool {
		first := !reported[exercise(t)]
		reported[exercise(t)] = true
		return first && !t.callout.missing
	}
	pairs, rest := pairInOrder(tasks, exercise, placedTask.box)
	for _, pair := range pairs {
		if first, second := pair[0], pair[1]; first.Done != second.Done && isFirst(second) {
			d.warn(1, second.Offset, "the option differs from its twin at %s: %s",
				d.place(0, first.Offset), hereAndThere(second.box(), first.box()))
		}
	}
	for side := range rest {
		for _, task := range rest[side] {
			if isFirst(task) {
				d.reportMissing(side, task.row, task.Offset, "the option")
			}
		}
	}
}
