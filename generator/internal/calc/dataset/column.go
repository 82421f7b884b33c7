package dataset

import (
	"math"
	"slices"

	"urok/generator/internal/base/diag"
)

// column gathers the cells under one name.
type column struct {
	head    cell
	index   int       // among the file's fields
	values  []float64 // NaN where a cell is no number
	habits  habits
	filled  int
	numeric int // how many cells are numbers

	// doubts are the cells such as 1,234, by the mark that they hold. They stand in values as decimals.
	doubts [2]doubts

	bad       *cell    // the first cell that is no number
	badIsNote bool     // its row holds one piece of text and nothing else
	first     cell     // the first number
	dateLike  []string // the numbers, as long as each could be a date
	isDates   bool
	empty     *cell // the first empty one

	// Each of these does its work once.
	numbers func() ([]float64, *diag.Problem)
	texts   func() []string
}

type doubts struct {
	first   cell
	rows    []int
	grouped []float64 // their values if the mark groups thousands
}

func (c *column) add(at cell, n number, ok, isNote bool) {
	c.habits |= n.shows
	if at.text != "" {
		c.filled++
	}
	if ok {
		if c.numeric == 0 {
			c.first = at
		}
		if len(c.dateLike) == c.numeric && mayBeDate(at.text) {
			c.dateLike = append(c.dateLike, at.text)
		} else {
			c.dateLike = nil
		}
		c.numeric++
	} else if at.text == "" && c.empty == nil {
		c.empty = new(at)
	}
	switch {
	case !ok:
		if n.value = math.NaN(); c.bad == nil {
			c.bad, c.badIsNote = new(at), isNote
		}
	case n.doubtful:
		d := &c.doubts[n.mark]
		if d.rows == nil {
			d.first = at
		}
		d.rows, d.grouped = append(d.rows, len(c.values)), append(d.grouped, n.grouped)
	}
	c.values = append(c.values, n.value)
}

// resolve reads the doubtful cells by the habits of the column or, if it shows none, of the file.
// It returns a cell that they do not settle.
func (c *column) resolve(ofFile habits, separator rune) ([]float64, *cell) {
	seen := c.habits
	if seen == 0 {
		seen = ofFile
	}
	if seen == 0 {
		seen = impliedBy(separator)
	}
	values := c.values
	for m, d := range c.doubts {
		decimal, other := seen&decimalHabit(mark(m)) != 0, seen&decimalHabit(mark(m).other()) != 0
		// Chinese spreadsheets group with commas as a matter of course. Elsewhere, a stray mark
		// is as likely a slip of the hand, unless the file has a number that can only be grouped.
		groups := ofFile&groupHabit(mark(m)) != 0 || mark(m) == comma && separator != ';'
		switch {
		case d.rows == nil, decimal && !other:
		case other && !decimal && groups && (c.habits|ofFile) != 0:
			values = slices.Clone(values)
			for i, row := range d.rows {
				values[row] = d.grouped[i]
			}
		default:
			return nil, &d.first
		}
	}
	return values, nil
}

// impliedBy is the decimal mark of the programs that write this separator.
func impliedBy(separator rune) habits {
	switch separator {
	case ',', '，':
		return decimalHabit(point)
	case ';':
		return decimalHabit(comma)
	}
	return 0
}
