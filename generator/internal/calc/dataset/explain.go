package dataset

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/calc/syntax"
)

const missingFix = "fill it in, or add missing=drop to leave out such rows"

var (
	notFinite  = regexp.MustCompile(`^[+-]?(inf|infinity|∞|[\d.,]+e\+?\d{3,})$`)
	dateOrTime = regexp.MustCompile(`^\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|^\d{1,2}:\d\d|^\d+[年月]|` +
		`^\d{1,2}[.-]\pL{3}|^\pL{3}[.-]\d\d$`)
)

// isAbsent reports a cell that has no value, in a column of any kind.
func isAbsent(text string) bool {
	return slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "н/д", "#н/д"}, strings.ToLower(text))
}

// isMissing also reports what stands for no value among numbers, but may be a label among text.
func isMissing(text string) bool {
	marks := []string{"null", "none", "-", "–", "—", "?", "无", "缺失"}
	return isAbsent(text) || slices.Contains(marks, strings.ToLower(text))
}

// explain says why a cell is no number, and what to do.
func (t *Table) explain(r row, field int) (what, fix string) {
	cell := r.at(field)
	text, quoted := strings.ToLower(strings.Map(plain, cell)), quote(cell)
	switch {
	case r.filled() == 1 && r.count(isName) == 1 && len(t.columns) > 1:
		return "the row holds a note and no numbers", t.skipFix(r)
	case text == "":
		return "the cell is empty", missingFix
	case isMissing(cell):
		return quoted + " marks a missing value", missingFix
	case isNumber(cell):
		return quoted + " does not have the decimal mark that decimal= names", "keep to one mark, or remove decimal="
	case isTotalLabel(labelKey(cell)):
		return quoted + " starts a row of totals", t.skipFix(r)
	case notFinite.MatchString(text):
		return quoted + " is not a finite number", "mend the cell, or " + t.skipFix(r)
	case strings.HasPrefix(text, "="):
		return quoted + " is a formula whose value the file does not hold", "open it in a spreadsheet, and save it again"
	case strings.HasPrefix(text, "#"):
		return quoted + " is a spreadsheet's error", "mend the formula, and save the file again"
	case dateOrTime.MatchString(text):
		return quoted + " is a date or a time",
			"write a plain number; a spreadsheet may have turned one such as 1.5 into a date"
	}
	return quoted + " is not a number", "write a plain number without units or notes, or " + t.skipFix(r)
}

// explainAmbiguous gives both readings of a cell such as 1,234.
func explainAmbiguous(text string) (what, fix string) {
	withPoint, _ := parseNumber(text, Point)
	withComma, _ := parseNumber(text, Comma)
	fraction, whole, forFraction, forWhole := withPoint, withComma, "point", "comma"
	if strings.Contains(strings.Map(plain, text), ",") {
		fraction, whole, forFraction, forWhole = whole, fraction, forWhole, forFraction
	}
	return fmt.Sprintf("%s could be %v or %v", quote(text), fraction, whole),
		fmt.Sprintf("add decimal=%s for %v, or decimal=%s for %v", forFraction, fraction, forWhole, whole)
}

// quote shows a cell in a message, with its invisible characters escaped.
func quote(text string) string { return strconv.Quote(syntax.Shorten(text)) }
