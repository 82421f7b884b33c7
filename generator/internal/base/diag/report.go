package diag

import (
	"fmt"
	"slices"
	"strings"
)

// maxPerFile bounds what one file can print; the rest are counted.
const maxPerFile = 100

// Shown returns the problems to print, by place, and how many of each file are left out.
// The gravest are kept first, so that the reason for a failure is never among those left out.
func Shown(problems []Problem) (shown []Problem, omitted map[string]int) {
	problems = Sorted(problems)
	omitted = map[string]int{}
	kept := map[string]int{}
	for _, severity := range Severities {
		for _, p := range problems {
			switch {
			case p.Severity != severity:
			case kept[p.File] < maxPerFile:
				kept[p.File]++
				shown = append(shown, p)
			default:
				omitted[p.File]++
			}
		}
	}
	return Sorted(shown), omitted
}

// Report is the text of all problems, for a terminal.
func Report(problems []Problem) string {
	shown, omitted := Shown(problems)
	var b strings.Builder
	for i, p := range shown {
		b.WriteString(p.String() + "\n")
		if last := i == len(shown)-1 || shown[i+1].File != p.File; last && omitted[p.File] > 0 {
			fmt.Fprintf(&b, "%s: and %d more in this file\n", Printable(p.File), omitted[p.File])
		}
	}
	return b.String()
}

// Summary counts the problems in words: "2 errors, 1 warning", or "no problems, 3 notes".
func Summary(problems []Problem) string {
	var parts []string
	for _, severity := range []Severity{Error, Warning} {
		if n := Count(problems, severity); n > 0 {
			parts = append(parts, Plural(n, string(severity)))
		}
	}
	if parts == nil {
		parts = []string{"no problems"}
	}
	if n := Count(problems, Note); n > 0 {
		parts = append(parts, Plural(n, string(Note)))
	}
	return strings.Join(parts, ", ")
}

// Plural writes a count with its English noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// HasErrors reports whether any problem stops a build.
func HasErrors(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Severity == Error })
}
