package translation

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/diag"
	"urok/generator/internal/textfile"
)

// LockPath is the lock file, from the course's folder.
const LockPath = "content/translations.lock"

const (
	lockVersion = 1
	lockHeader  = `# Written by "urok status --accept": each lesson, then the ru:zh hashes of its sections.`
	absentMark  = "-"
	restoreFix  = "restore it from git, or delete it and accept the lessons again"
)

var (
	rowPattern      = regexp.MustCompile(`^([0-9a-f]{12}|-):([0-9a-f]{12}|-)$`)
	conflictPattern = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)
)

// Lock records the sections of each pair as they were when it was accepted.
type Lock struct {
	records map[string]record
}

// record is the hashes of a pair's aligned sections, by side.
type record [][2]sectionHash

// ParseLock reads the lock file, of which there may be none. The lock is never nil.
func ParseLock(raw []byte) (*Lock, []diag.Problem) {
	lock := &Lock{records: map[string]record{}}
	text, err := textfile.Decode(raw)
	source := diag.NewSource(LockPath, text)
	if err != nil {
		return lock, []diag.Problem{source.Errorf(len(text), "%v", err).WithFix(restoreFix)}
	}
	if at := conflictPattern.FindStringIndex(text); at != nil {
		return lock, []diag.Problem{source.Errorf(at[0], "the file has an unresolved merge conflict").WithFix("delete the marker lines, and keep the lines of both sides")}
	}
	return lock, lock.read(source)
}

// lockReader is the state between the lines of a lock.
type lockReader struct {
	*Lock
	source    *diag.Source
	versioned bool
	lesson    string // the name that the next hashes belong to
	disputed  map[string]bool
	problems  []diag.Problem
}

func (l *Lock) read(source *diag.Source) []diag.Problem {
	r := &lockReader{Lock: l, source: source, disputed: map[string]bool{}}
	end := 0
	for line := range strings.Lines(source.Text) {
		offset := end
		end += len(line)
		line = strings.TrimSpace(line)
		number, isVersion := strings.CutPrefix(line, "version ")
		version, _ := strconv.Atoi(number)
		switch {
		case line == "" || line[0] == '#':
		case isVersion && version == lockVersion:
			r.versioned = true
		case isVersion && version > lockVersion:
			return []diag.Problem{source.Errorf(offset, "the lock has version %d, and this urok reads version %d", version, lockVersion).WithFix("update urok")}
		case !r.versioned:
			return []diag.Problem{source.Errorf(offset, `the lock must start with "version %d"`, lockVersion).WithFix(restoreFix)}
		default:
			r.line(line, offset)
		}
	}
	maps.DeleteFunc(l.records, func(lesson string, _ record) bool { return r.disputed[lesson] })
	return r.problems
}

func (r *lockReader) line(line string, offset int) {
	if lesson, err := strconv.Unquote(line); err == nil {
		r.lesson = norm.NFC.String(lesson)
		return
	}
	rows := parseRecord(line)
	switch earlier, repeated := r.records[r.lesson]; {
	case rows == nil || r.lesson == "":
		r.lesson = ""
		r.problems = append(r.problems, r.source.Errorf(offset, "this line is neither a lesson in quotes nor the hashes of one").
			WithFix("delete the line, and accept the lesson again"))
	case repeated && !slices.Equal(earlier, rows):
		r.disputed[r.lesson] = true
		r.problems = append(r.problems, r.source.Warningf(offset, "%q has two different records, so it counts as not yet accepted", r.lesson).
			WithFix("compare its twins, and accept it again"))
	default:
		r.records[r.lesson] = rows
	}
}

func parseRecord(line string) record {
	var rows record
	for field := range strings.FieldsSeq(line) {
		m := rowPattern.FindStringSubmatch(field)
		if m == nil {
			return nil
		}
		rows = append(rows, [2]sectionHash{parseHash(m[1]), parseHash(m[2])})
	}
	return rows
}

func parseHash(written string) sectionHash {
	if written == absentMark {
		return sectionHash{}
	}
	return sectionHash{written[:titleDigits], written[titleDigits:]}
}

// String is the hash as the lock file has it.
func (h sectionHash) String() string {
	return cmp.Or(h.title+h.text, absentMark)
}

// Bytes is the lock file. Git merges two changes only if an unchanged line parts them,
// so a lesson's hashes stand between its name and a blank line.
func (l *Lock) Bytes() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "%s\nversion %d\n\n", lockHeader, lockVersion)
	for _, lesson := range slices.Sorted(maps.Keys(l.records)) {
		fmt.Fprintf(&b, "%q\n ", lesson)
		for _, row := range l.records[lesson] {
			fmt.Fprintf(&b, " %s:%s", row[0], row[1])
		}
		b.WriteString("\n\n")
	}
	return b.Bytes()
}

// Accept records that the twins of p agree as they are now. It does nothing if one is missing.
func (l *Lock) Accept(p Pair) {
	twins, ok := p.both()
	if !ok {
		return
	}
	current := [2][]sectionHash{hashes(twins[0]), hashes(twins[1])}
	var rows record
	for _, pair := range Align(twins[0], twins[1]) {
		var row [2]sectionHash
		for side, index := range pair {
			if index != none {
				row[side] = current[side][index]
			}
		}
		rows = append(rows, row)
	}
	for _, name := range p.names() {
		delete(l.records, name)
	}
	l.records[p.Path] = rows
}

func (l *Lock) find(p Pair) record {
	for _, name := range p.names() {
		if rows := l.records[name]; rows != nil {
			return rows
		}
	}
	return nil
}

// names lists where the record of p may be, its own path first. One URL serves "a" and "a/index".
func (p Pair) names() []string {
	names := []string{p.Path}
	for _, name := range slices.Concat(names, p.Aliases) {
		name = strings.TrimSuffix(name, "/index")
		names = append(names, name, path.Join(name, "index"))
	}
	return names
}
