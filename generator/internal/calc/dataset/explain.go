package dataset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	noteFix    = "delete the row, or move it above the header"
	missingFix = "fill in the number, or delete the row"
)

var (
	missingMarks = []string{"na", "n/a", "nan", "null", "none", "-", "—", "?", "н/д", "无", "缺失"}

	notFinite = regexp.MustCompile(`^[+-]?(inf|infinity|∞|[\d.,]+e\+?\d{3,})$`)
	date      = regexp.MustCompile(`^\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|^\d{1,2}:\d\d|^\d+[年月]|^\d{1,2}[.-]\pL{3}|^\pL{3}[.-]\d\d$`)
)

func isMissing(text string) bool {
	return slices.Contains(missingMarks, strings.ToLower(text))
}

// explain says why a cell is no number, and what to do.
func explain(c cell, isNote bool) (what, fix string) {
	text, quoted := strings.ToLower(strings.Map(plain, c.text)), quote(c.text)
	switch {
	case isNote:
		return "the row holds a note and no numbers", noteFix
	case text == "":
		return "the cell is empty", missingFix
	case isMissing(c.text):
		return quoted + " marks a missing value", missingFix
	case summaryOf(c.text) == certainTotal:
		return quoted + " starts a row of totals", "delete the row: it is not an observation"
	case notFinite.MatchString(text):
		return quoted + " is not a finite number", missingFix
	case strings.HasPrefix(text, "#"):
		return quoted + " is a spreadsheet's error", "mend the formula, and save the file again"
	case strings.HasSuffix(text, "%"):
		return quoted + " is a percentage", "give the cells a plain number format: 0.05 or 5"
	case date.MatchString(text):
		return quoted + " is a date or a time", "write a plain number; a spreadsheet may have turned one such as 1.5 into a date"
	}
	return quoted + " is not a number", "write a plain number without units or notes, or leave this column out"
}

func explainDoubt(text string) (what, fix string) {
	text = strings.Map(plain, text)
	decimal, whole := strings.Replace(text, ",", ".", 1), strings.NewReplacer(",", "", ".", "").Replace(text)
	return fmt.Sprintf("%s could be %s or %s", quote(text), decimal, whole),
		fmt.Sprintf("write %s0 for the fraction or %s for the whole number, and keep to one decimal mark", text, whole)
}

// quote shows a cell in a message, cut short if it is long.
func quote(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
