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

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/textfile"
)

// LockPath is the lock file, from the course's folder.
const LockPath = "content/translations.lock"

const (
	lockVersion = 2 // version 1 had no hashes of the front matter
	lockHeader  = `# Written by "urok status --accept": each lesson, then the ru:zh hashes of its front matter and sections.`
	absentMark  = "-"
	restoreFix  = "restore it from git, or delete it and accept the lessons again"
)

var (
	rowPattern      = regexp.MustCompile(`^([0-9a-f]{12}|-):([0-9a-f]{12}|-)$`)
	fieldPattern    = regexp.MustCompile(`^([a-z]+)=([0-9a-f]{8}):([0-9a-f]{8})$`)
	conflictPattern = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)
)

// Lock records the sections of each pair as they were when it was accepted.
type Lock struct {
	records map[string]record
}

// record is the hashes of a pair, by side.
type record struct {
	fields   [len(fieldNames)][2]string // "" in a record that version 1 made
	sections [][2]sectionHash           // aligned
}

func (r record) equal(other record) bool {
	return r.fields == other.fields && slices.Equal(r.sections, other.sections)
}

// ParseLock reads the lock file, of which there may be none. The lock is never nil.
func ParseLock(raw []byte) (*Lock, []diag.Problem) {
	lock := &Lock{records: map[string]record{}}
	text, err := textfile.Decode(raw)
	source := diag.NewSource(LockPath, text)
	if err != nil {
		return lock, []diag.Problem{source.Errorf(len(text), "%v", err).WithFix(restoreFix)}
	}
	if at := conflictPattern.FindStringIndex(text); at != nil {
		return lock, []diag.Problem{
			source.Errorf(at[0], "the file has an unresolved merge conflict").
				WithFix("delete the marker lines, and keep the lines of both sides"),
		}
	}
	return lock, lock.read(source)
}

// lockReader is the state between the lines of a lock.
type lockReader struct {
	*Lock
	source   *diag.Source
	lesson   string // the name that the next hashes belong to
	disputed map[string]bool
	problems []diag.Problem
}

func (l *Lock) read(source *diag.Source) []diag.Problem {
	r := &lockReader{Lock: l, source: source, disputed: map[string]bool{}}
	end, versioned := 0, false
	for line := range strings.Lines(source.Text) {
		offset := end
		end += len(line)
		line = strings.TrimSpace(line)
		number, isVersion := strings.CutPrefix(line, "version ")
		version, _ := strconv.Atoi(number)
		switch {
		case line == "" || line[0] == '#':
		case isVersion && version >= 1 && version <= lockVersion:
			versioned = true
		case isVersion && version > lockVersion:
			return []diag.Problem{
				source.Errorf(offset, "the lock has version %d, and this urok reads up to version %d", version, lockVersion).
					WithFix("update urok"),
			}
		case !versioned:
			return []diag.Problem{
				source.Errorf(offset, `the lock must start with "version %d"`, lockVersion).WithFix(restoreFix),
			}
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
	parsed, ok := parseRecord(line)
	switch earlier, repeated := r.records[r.lesson]; {
	case !ok || r.lesson == "":
		r.lesson = ""
		r.problems = append(r.problems,
			r.source.Errorf(offset, "this line is neither a lesson in quotes nor the hashes of one").
				WithFix("delete the line, and accept the lesson again"))
	case repeated && !earlier.equal(parsed):
		r.disputed[r.lesson] = true
		r.problems = append(r.problems,
			r.source.Warningf(offset, "%q has two different records, so it counts as not yet accepted", r.lesson).
				WithFix("compare its twins, and accept it again"))
	default:
		r.records[r.lesson] = parsed
	}
}

func parseRecord(line string) (r record, ok bool) {
	for word := range strings.FieldsSeq(line) {
		if m := rowPattern.FindStringSubmatch(word); m != nil {
			r.sections = append(r.sections, [2]sectionHash{parseHash(m[1]), parseHash(m[2])})
			continue
		}
		m := fieldPattern.FindStringSubmatch(word)
		if m == nil || !slices.Contains(fieldNames[:], m[1]) {
			return record{}, false
		}
		r.fields[slices.Index(fieldNames[:], m[1])] = [2]string{m[2], m[3]}
	}
	return r, len(r.sections) > 0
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
		for i, hashes := range l.records[lesson].fields {
			if hashes[0] != "" {
				fmt.Fprintf(&b, " %s=%s:%s", fieldNames[i], hashes[0], hashes[1])
			}
		}
		for _, row := range l.records[lesson].sections {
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
	var accepted record
	for side, twin := range twins {
		for i, hash := range fieldHashes(twin) {
			accepted.fields[i][side] = hash
		}
	}
	current := [2][]sectionHash{twins[0].hashes(), twins[1].hashes()}
	for _, pair := range Align(twins[0], twins[1]) {
		var row [2]sectionHash
		for side, index := range pair {
			if index != none {
				row[side] = current[side][index]
			}
		}
		accepted.sections = append(accepted.sections, row)
	}
	for _, name := range p.names() {
		delete(l.records, name)
	}
	l.records[p.Path] = accepted
}

func (l *Lock) find(p Pair) (record, bool) {
	for _, name := range p.names() {
		if accepted, found := l.records[name]; found {
			return accepted, true
		}
	}
	return record{}, false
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
