package translation

import (
	"fmt"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// Table lays statuses out for a terminal, and sums them up in its last line.
func Table(statuses []Status) string {
	rows := [][3]string{{"LESSON", "STATE", "DETAILS"}}
	for _, status := range statuses {
		row := [3]string{status.Lesson, string(status.State)}
		if len(status.Details) == 0 {
			rows = append(rows, row)
		}
		for _, detail := range shownDetails(status) {
			rows = append(rows, [3]string{row[0], row[1], detail})
			row = [3]string{} // only the first detail has the lesson beside it
		}
	}
	var widths [2]int
	for _, row := range rows {
		widths = [2]int{max(widths[0], diag.Width(row[0])), max(widths[1], diag.Width(row[1]))}
	}
	var b strings.Builder
	for _, row := range rows {
		line := pad(row[0], widths[0]) + pad(row[1], widths[1]) + row[2]
		b.WriteString(strings.TrimRight(diag.Printable(line), " ") + "\n")
	}
	return b.String() + "\n" + summary(statuses) + "\n"
}

// shownDetails cuts a long list of drift short, since "urok check" prints it whole. The other details show nowhere else.
func shownDetails(status Status) []string {
	const most = 3
	if extra := status.drifts - most; status.State == Drifted && extra > 1 {
		more := fmt.Sprintf(`and %d more: see "urok check"`, extra)
		return slices.Concat(status.Details[:most], []string{more}, status.Details[status.drifts:])
	}
	return status.Details
}

func pad(text string, columns int) string {
	return text + strings.Repeat(" ", columns-diag.Width(text)+2)
}

// DiffReport lays the diffs of statuses out for a terminal, and sums the statuses up in its last line.
func DiffReport(statuses []Status) string {
	var b strings.Builder
	line := func(format string, args ...any) {
		b.WriteString(diag.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, status := range statuses {
		for _, diff := range status.Diffs {
			line("%s: %s", status.Lesson, diff.Summary)
			line("  %s its twin at %s", diff.Action, diff.Place)
			if diff.Unknown != "" {
				line("    %s", diff.Unknown)
			}
			for _, hunk := range diff.Hunks {
				line("    %s: %s", hunk.Place, hunk.Text)
			}
			line("")
		}
	}
	if b.Len() == 0 {
		line("No section is stale.")
	}
	return b.String() + summary(statuses) + "\n"
}

// Count is the number of lessons in a state.
func Count(statuses []Status, state State) (count int) {
	for _, status := range statuses {
		if status.State == state {
			count++
		}
	}
	return count
}

func summary(statuses []Status) string {
	var parts []string
	for _, state := range []State{InStep, Unaccepted, Untranslated, Stale, Drifted, Missing} {
		if count := Count(statuses, state); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, state))
		}
	}
	return strings.TrimSuffix(diag.Plural(len(statuses), "lesson")+": "+strings.Join(parts, ", "), ": ")
}
