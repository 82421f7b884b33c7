package directive

import (
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/result"
)

// ListingView is rows of data, ready to show.
type ListingView struct {
	Header []ListedCell
	Rows   [][]ListedCell
	More   bool // rows follow that are not shown
}

// ListedCell is a cell, and whether its column holds numbers.
type ListedCell struct {
	Text    string
	Numeric bool
}

// listing is the rows that the figure prints, if they are all that it computes.
func (f *Figure) listing() *result.Listing {
	if f.Failed() {
		return nil
	}
	if l := f.frames[0].Listing; l != nil && !l.BesideValues {
		return l
	}
	return nil
}

// listed writes a number of a file as the file has it, unless the author asks for digits.
func (f *Figure) listed(l *result.Listing, c result.ListedColumn, row int) string {
	if l.Rounded {
		return c.Text(row, f.digits, f.loc)
	}
	x, cell := c.Numbers[row], c.Texts[row]
	text := f.loc.Exact(x)
	// The zeros of 0.30 tell how well it was measured. Those of a grouped 1,250 are among its digits already.
	zeros := countDigits(cell) - countDigits(text)
	if zeros <= 0 || locale.HasPower(x, locale.MaxDigits) || !endsInFractionZero.MatchString(cell) {
		return text
	}
	if x == math.Trunc(x) {
		text += f.loc.Exact(0.5)[1:2]
	}
	return text + strings.Repeat("0", zeros)
}

var (
	endsInFractionZero = regexp.MustCompile(`\d[.,]\d*0$`)
	nonDigit           = regexp.MustCompile(`\D`)
)

func countDigits(number string) int { return len(nonDigit.ReplaceAllString(number, "")) }

// records is the header and the rows.
func records(
	l *result.Listing,
	text func(string) string,
	number func(c result.ListedColumn, row int) string,
) [][]string {
	rows := make([][]string, 1+len(l.Columns[0].Texts))
	for _, c := range l.Columns {
		rows[0] = append(rows[0], text(c.Name))
		for i, x := range c.Numbers {
			if math.IsNaN(x) {
				rows[i+1] = append(rows[i+1], text(c.Texts[i]))
			} else {
				rows[i+1] = append(rows[i+1], number(c, i))
			}
		}
	}
	return rows
}

func (f *Figure) shownRecords(l *result.Listing) [][]string {
	return records(l, strings.TrimSpace, func(c result.ListedColumn, row int) string { return f.listed(l, c, row) })
}

func (f *Figure) listingView(l *result.Listing) *ListingView {
	texts := f.shownRecords(l)
	rows := make([][]ListedCell, len(texts))
	for j, c := range l.Columns {
		numeric, decimals := false, 0
		for i, x := range c.Numbers {
			if !math.IsNaN(x) {
				numeric, decimals = true, max(decimals, decimalWidth(texts[i+1][j]))
			}
		}
		for i, row := range texts {
			if i > 0 && !math.IsNaN(c.Numbers[i-1]) {
				row[j] = padded(row[j], decimals)
			}
			rows[i] = append(rows[i], ListedCell{row[j], numeric})
		}
	}
	return &ListingView{Header: rows[0], Rows: rows[1:], More: l.More}
}

// decimalWidth is the width of a number from its decimal mark on.
func decimalWidth(number string) int {
	if mark := strings.IndexAny(number, ".,"); mark >= 0 {
		return utf8.RuneCountInString(number[mark:])
	}
	return 0
}

// padded lines up the decimal marks of a column, with spaces as wide as a point and as digits.
func padded(number string, decimals int) string {
	missing := decimals - decimalWidth(number)
	if missing == decimals && missing > 0 {
		return number + "\u2008" + strings.Repeat("\u2007", missing-1)
	}
	return number + strings.Repeat("\u2007", missing)
}
