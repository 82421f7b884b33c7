package translation

// What makes two items a pair. Each similarity outweighs the weaker pairs that it would displace.
const (
	scoreNeighbours  = 1
	scoreSameKind    = 2
	scoreEqual       = 100
	scoreSameSection = 10_000
)

// placedItem is an item with the row of its section in the alignment.
type placedItem struct {
	*Item
	row       int
	unmatched bool // its section has no counterpart, and is reported as a whole
}

// compareItems matches items over the whole lesson, so that a missing heading does not unpair the items under it.
func (d *drift) compareItems() {
	items, keys := d.placedItems()
	pairs := match(keys[0], keys[1], func(i, j int) int {
		a, b := items[0][i], items[1][j]
		switch equal, together := keys[0][i] == keys[1][j], a.row == b.row; {
		case equal && together:
			return scoreEqual + scoreSameSection
		case equal:
			return scoreEqual
		case !together || (a.Directive == "") != (b.Directive == ""):
			return 0
		case a.Directive == b.Directive:
			return scoreSameKind
		}
		return scoreNeighbours
	})

	var unmatchedItems [2][]placedItem
	var unmatchedKeys [2][]string
	for _, pair := range pairs {
		side := onlySide(pair)
		switch {
		case side == none && keys[0][pair[0]] != keys[1][pair[1]]:
			first, second := items[0][pair[0]], items[1][pair[1]]
			d.warn(1, second.Offset, "%s differs from its twin at %s: %s", second.name(), d.place(0, first.Offset), second.contrast(first.Item))
		case side != none:
			unmatchedItems[side] = append(unmatchedItems[side], items[side][pair[side]])
			unmatchedKeys[side] = append(unmatchedKeys[side], keys[side][pair[side]])
		}
	}
	d.reportUnmatchedItems(unmatchedItems, unmatchedKeys)
}

func (d *drift) placedItems() (items [2][]placedItem, keys [2][]string) {
	for r, row := range d.rows {
		for side, index := range row {
			if index == none {
				continue
			}
			section := d.section(side, index)
			for i := range section.Items {
				items[side] = append(items[side], placedItem{&section.Items[i], r, onlySide(row) != none})
				keys[side] = append(keys[side], section.Items[i].key())
			}
		}
	}
	return items, keys
}

func (d *drift) reportUnmatchedItems(items [2][]placedItem, keys [2][]string) {
	moved := map[*Item]bool{}
	for _, pair := range uniquePairs(keys[0], keys[1]) {
		first, second := items[0][pair[0]], items[1][pair[1]]
		moved[first.Item], moved[second.Item] = true, true
		if !first.unmatched && !second.unmatched {
			d.warn(1, second.Offset, "%s stands in another order than its twin at %s", second.name(), d.place(0, first.Offset))
		}
	}
	for side := range items {
		for _, item := range items[side] {
			if !item.unmatched && !moved[item.Item] {
				other := d.section(1-side, d.rows[item.row][1-side])
				d.warn(side, item.Offset, "%s is missing from %s of the twin at %s", item.name(), sectionName(other.Title), d.place(1-side, other.Offset))
			}
		}
	}
}
