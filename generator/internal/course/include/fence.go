package include

import (
	"regexp"
	"strings"
)

// linePrefix is the indentation of a line, and the markers of the quotes and lists that it stands in.
const linePrefix = `((?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*)`

var fenceLine = regexp.MustCompile("^" + linePrefix + "(`{3,}|~{3,})(.*)")

// Fence follows Markdown line by line, to tell which lines are fenced code.
type Fence struct {
	Prefix string // of the opening line
	Marker string // the backticks or tildes of the open block, or ""
}

// Read takes in the next line.
func (f *Fence) Read(line string) {
	if strings.Contains(f.Prefix, ">") && !strings.HasPrefix(strings.TrimSpace(line), ">") {
		*f = Fence{} // the block has ended with its quote
	}
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return
	}
	switch m := fenceLine.FindStringSubmatch(line); {
	case m == nil:
	case f.Marker == "" && (m[2][0] == '~' || !strings.Contains(m[3], "`")):
		*f = Fence{Prefix: m[1], Marker: m[2]}
	case f.Marker != "" && strings.HasPrefix(m[2], f.Marker) && strings.TrimSpace(m[3]) == "" &&
		len(m[1]) < len(f.Prefix)+4:
		*f = Fence{}
	}
}
