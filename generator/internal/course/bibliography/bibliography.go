// Package bibliography reads a BibTeX file as reference managers and libraries export it, and describes
// its works by GOST R 7.0.5 for Russian readers and by GB/T 7714 for Chinese ones.
package bibliography

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
)

// Library is the works of a BibTeX file. It never changes.
type Library struct {
	Source *diag.Source
	// Problems are all notes: a fault in the file matters only if it is in a work that a lesson cites. See
	// [Library.ProblemsOf].
	Problems []diag.Problem

	keys          []string // in the file's order
	entries       map[string]placedEntry
	problemsByKey map[string][]diag.Problem
	broken        map[string]int // the offsets of the entries that cannot be read
}

type placedEntry struct {
	bibEntry
	offset int
}

// Read reads what it can of a BibTeX file.
func Read(ctx context.Context, source *diag.Source) *Library {
	source = diag.NewSource(source.Path, strings.Map(plainSpace, norm.NFC.String(source.Text)))
	l := &Library{
		Source: source, entries: map[string]placedEntry{}, broken: map[string]int{},
		problemsByKey: map[string][]diag.Problem{},
	}
	file, err := parseBibTeX(ctx, source.Text)
	if err != nil {
		l.note(0, "", "the file cannot be read: %v", err)
	}
	offset := 0
	for _, entry := range file.Entries {
		if entry.Input != "" {
			offset += max(strings.Index(source.Text[offset:], entry.Input), 0)
			l.add(placedEntry{entry, offset})
			offset = min(offset+len(entry.Input), len(source.Text))
		}
	}
	l.noteErrors(file)
	return l
}

// plainSpace replaces the spaces that an entry copied from a web page has, which are not BibTeX's.
func plainSpace(r rune) rune {
	if unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

func (l *Library) add(entry placedEntry) {
	first, repeated := l.entries[entry.Key]
	switch {
	case entry.Key == "":
		l.note(entry.offset, "write one after the brace: @"+entry.Type+"{zhang2020,",
			"this entry has no key, so it cannot be cited")
	case repeated:
		l.note(entry.offset, "rename one of them",
			"the key %q is repeated; the entry at %s is used", entry.Key, l.Source.Place(first.offset))
		if !maps.Equal(first.Fields, entry.Fields) {
			l.tieLastNote(entry.Key)
		}
	default:
		l.keys = append(l.keys, entry.Key)
		l.entries[entry.Key] = entry
	}
}

var (
	entryStart    = regexp.MustCompile(`^@\s*\w+\s*[{(]\s*([^,=\n]*)`)
	errorPlace    = regexp.MustCompile(` at offset \d+.*`)
	unknownString = regexp.MustCompile(`^Unresolved @string reference "(.*)"`)
)

func (l *Library) noteErrors(file bibFile) {
	offset := 0
	for _, e := range file.Errors {
		if name := unknownString.FindStringSubmatch(e.Error); name != nil {
			l.noteUnknownString(name[1])
			continue
		}
		start := entryStart.FindStringSubmatch(e.Input)
		if start == nil {
			continue // an at sign in the text between entries, which is a comment
		}
		offset += max(strings.Index(l.Source.Text[offset:], e.Input), 0)
		l.broken[strings.TrimSpace(start[1])] = offset
		reason := errorPlace.ReplaceAllString(e.Error, "")
		l.note(offset, "look for a missing comma or brace, or a space or a sign in its key",
			"this entry cannot be read: %s", strings.ToLower(reason[:1])+reason[1:])
	}
}

func (l *Library) noteUnknownString(name string) {
	use := regexp.MustCompile(`[=#]\s*` + regexp.QuoteMeta(name))
	at := use.FindStringIndex(l.Source.Text)
	if name == "" || at == nil {
		return
	}
	l.note(at[1]-len(name), "put the value in braces, or define it",
		"no @string defines %s, so it shows as it is", name)
	for key, entry := range l.entries {
		if strings.Contains(entry.Input, name) && use.MatchString(entry.Input) {
			l.tieLastNote(key)
		}
	}
}

// tieLastNote ties the last note to a work.
func (l *Library) tieLastNote(key string) {
	l.problemsByKey[key] = append(l.problemsByKey[key], l.Problems[len(l.Problems)-1])
}

// ProblemsOf are those of the Problems by which a work may be shown wrongly.
func (l *Library) ProblemsOf(key string) []diag.Problem { return l.problemsByKey[key] }

func (l *Library) note(offset int, fix, format string, args ...any) {
	l.Problems = append(l.Problems, l.Source.Notef(offset, format, args...).WithFix(fix))
}

// Keys lists the keys of the works, in the file's order.
func (l *Library) Keys() []string { return slices.Clone(l.keys) }

// Has reports whether a key is that of a work.
func (l *Library) Has(key string) bool {
	_, ok := l.entries[key]
	return ok
}

// Unreadable returns the place of the entry with this key, if it is in the file but cannot be read.
func (l *Library) Unreadable(key string) (place string, ok bool) {
	offset, ok := l.broken[key]
	return l.Source.Place(offset), ok
}

// Work returns the work with a key that the library has.
func (l *Library) Work(key string) *Work {
	entry := l.entries[key]
	fields := entry.Fields
	if whole, ok := l.entries[strings.TrimSpace(fields["crossref"])]; ok {
		fields = maps.Clone(whole.Fields)
		if fields["booktitle"] == "" {
			fields["booktitle"] = fields["title"]
		}
		maps.Copy(fields, entry.Fields)
	}
	return newWork(entry, fields)
}
