package translation

import (
	"slices"

	"urok/generator/internal/figure/directive"
)

// What makes two items a pair. Each similarity outweighs the weaker pairs that it would displace.
const (
	scoreNeighbours  = 1
	scoreSameKind    = 2
	scoreEqual       = 100
	scoreSameSection = 10_000
)

// placedItem is an item with the row of its section in the alignment.
type placedItem struct {
	Item
	row int
}

// compareItems matches items over the whole lesson, so that a missing heading does not unpair the items under it.
func (d *drift) compareItems(all [2][]placedItem) {
	items := d.withoutHiddenFigures(all)
	keys := [2][]string{itemKeys(items[0]), itemKeys(items[1])}
	score := func(i, j int) int {
		a, b := items[0][i], items[1][j]
		_, figureA := a.Item.(*Figure)
		_, figureB := b.Item.(*Figure)
		switch equal, together := keys[0][i] == keys[1][j], a.row == b.row; {
		case equal && together:
			return scoreEqual + scoreSameSection
		case equal:
			return scoreEqual
		case !together || figureA != figureB:
			return 0
		case a.name() == b.name():
			return scoreSameKind
		}
		return scoreNeighbours
	}
	var unmatched [2][]placedItem
	for _, row := range match(keys[0], keys[1], score) {
		if side := onlySide(row); side == none {
			d.compareItem(items[0][row[0]].Item, items[1][row[1]].Item)
		} else {
			unmatched[side] = append(unmatched[side], items[side][row[side]])
		}
	}
	d.reportUnmatchedItems(unmatched)
}

func itemKeys(items []placedItem) []string {
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = item.key()
	}
	return keys
}

// withoutHiddenFigures compares the figures that show nothing, wherever they stand, and returns the other items.
func (d *drift) withoutHiddenFigures(items [2][]placedItem) [2][]placedItem {
	hiddenID := func(item placedItem) string {
		if figure, ok := item.Item.(*Figure); ok && figure.Show == directive.ShowNone {
			return figure.ID
		}
		return ""
	}
	pairs, rest := pairOff(items, hiddenID)
	for _, pair := range pairs {
		d.compareItem(pair[0].Item, pair[1].Item)
	}
	return rest
}

func (d *drift) compareItem(first, second Item) {
	difference := second.difference(first)
	if difference == "" {
		return
	}
	fix := ""
	if figure, ok := second.(*Figure); ok {
		d.figuresDiffer = true
		if twin := first.(*Figure); figure.key() == twin.key() && figure.Data.Sum != twin.Data.Sum {
			// One edit of a file is one difference, however many figures read it.
			if slices.Contains(d.differingData, figure.Data.Path) {
				return
			}
			d.differingData = append(d.differingData, figure.Data.Path)
			difference += "; they read " + figure.Data.Path + " and " + twin.Data.Path
			fix = "make the two files agree, or keep one in content/data/ for both twins"
		}
	}
	problem := d.twins[1].Source.Warningf(second.offset(), "%s differs from its twin at %s: %s", second.name(),
		d.place(0, first.offset()), difference)
	d.problems = append(d.problems, problem.WithFix(fix))
}

func (d *drift) reportUnmatchedItems(items [2][]placedItem) {
	moved := map[Item]bool{}
	for _, pair := range uniquePairs(itemKeys(items[0]), itemKeys(items[1])) {
		first, second := items[0][pair[0]], items[1][pair[1]]
		moved[first.Item], moved[second.Item] = true, true
		if d.isPaired(first.row) && d.isPaired(second.row) {
			d.warn(1, second.offset(), "%s stands in another order than its twin at %s", second.name(),
				d.place(0, first.offset()))
		}
	}
	for side := range items {
		for _, item := range items[side] {
			if moved[item.Item] {
				continue
			}
			if _, isFigure := item.Item.(*Figure); isFigure {
				d.figuresDiffer = true
			}
			d.reportMissing(side, item.row, item.offset(), item.name())
		}
	}
}
