package translation

import (
	"fmt"
	"strings"
	"unicode"

	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
)

// State is how a lesson's twins stand.
type State string

// The states. A lesson that is in several has the last of them.
const (
	InStep     State = "in step"
	Unaccepted State = "not yet accepted"
	Drifted    State = "drifted"
	Stale      State = "stale"
	Missing    State = "missing"
)

// Status is a row of "urok status".
type Status struct {
	Lesson   string      `json:"lesson"`
	State    State       `json:"state"`
	Language locale.Lang `json:"language,omitempty"` // of the twin that is stale or missing
	Details  []string    `json:"details"`
}

// Status compares the twins of p with each other and with their record.
func (l *Lock) Status(p Pair, source locale.Lang) Status {
	for _, lang := range locale.Langs {
		if p.Twins[lang] == nil {
			return Status{Lesson: p.Path, State: Missing, Language: lang, Details: []string{fmt.Sprintf("no %s twin", lang)}}
		}
	}
	status := Status{Lesson: p.Path, State: Unaccepted, Details: []string{}}
	if h := l.history(p); h != nil {
		status.describe(h, source)
	}
	for _, problem := range Drift(p) {
		if status.State != Stale {
			status.State = Drifted
		}
		status.Details = append(status.Details, problem.Place()+": "+problem.Message)
	}
	return status
}

func (s *Status) describe(h *history, source locale.Lang) {
	var changed []string
	for side, lang := range locale.Langs {
		if h.edits[side].any() {
			changed = append(changed, string(lang))
		}
	}
	lang, sections := h.stale(source)
	switch {
	case len(changed) == 0:
		s.State = InStep
	case lang == "":
		s.Details = append(s.Details, strings.Join(changed, " and ")+" changed since the pair was accepted")
	default:
		s.State, s.Language = Stale, lang
	}
	for _, section := range sections {
		event := "changed in"
		if section.Removed {
			event = "was removed from"
		} else if section.Counterpart == none {
			event = "is only in"
		}
		s.Details = append(s.Details, fmt.Sprintf("%s is behind: %s %s %s (%s)", lang, sectionName(section.Title), event, lang.Other(), section.Place))
	}
}

// Table lays statuses out for a terminal, and sums them up in its last line.
func Table(statuses []Status) string {
	rows := [][3]string{{"LESSON", "STATE", "DETAILS"}}
	for _, status := range statuses {
		row := [3]string{status.Lesson, string(status.State)}
		if len(status.Details) == 0 {
			rows = append(rows, row)
		}
		for _, row[2] = range shownDetails(status) {
			rows = append(rows, row)
			row = [3]string{}
		}
	}
	var widths [2]int
	for _, row := range rows {
		widths = [2]int{max(widths[0], diag.Width(row[0])), max(widths[1], diag.Width(row[1]))}
	}
	var b strings.Builder
	for _, row := range rows {
		line := pad(row[0], widths[0]) + pad(row[1], widths[1]) + row[2]
		b.WriteString(strings.TrimRight(strings.Map(blankControl, line), " ") + "\n")
	}
	return b.String() + "\n" + summary(statuses) + "\n"
}

// shownDetails cuts a long list of drift short, since "urok check" prints it whole. Stale sections show nowhere else.
func shownDetails(status Status) []string {
	const most = 3
	if extra := len(status.Details) - most; status.State == Drifted && extra > 1 {
		return append(status.Details[:most:most], fmt.Sprintf(`and %d more: see "urok check"`, extra))
	}
	return status.Details
}

func pad(text string, columns int) string {
	return text + strings.Repeat(" ", columns-diag.Width(text)+2)
}

// blankControl keeps a file's name from steering the terminal.
func blankControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func summary(statuses []Status) string {
	counts := map[State]int{}
	for _, status := range statuses {
		counts[status.State]++
	}
	var parts []string
	for _, state := range []State{InStep, Unaccepted, Stale, Drifted, Missing} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	return strings.TrimSuffix(diag.Plural(len(statuses), "lesson")+": "+strings.Join(parts, ", "), ": ")
}
