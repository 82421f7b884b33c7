package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
	"urok/generator/internal/translation"
)

// ReadLock reads a course's translations.lock, of which there may be none. The lock is never nil.
func ReadLock(fsys fs.FS) (*translation.Lock, []diag.Problem) {
	var raw []byte
	// Stat comes first, since opening a named pipe would wait for ever.
	info, err := fs.Stat(fsys, translation.LockPath)
	if err == nil && info.Mode().IsRegular() {
		raw, err = fs.ReadFile(fsys, translation.LockPath)
	}
	lock, problems := translation.ParseLock(raw)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problems = append(problems, diag.FileError(translation.LockPath, "%v", err))
	}
	return lock, problems
}

func (s *Site) readLock() {
	lock, problems := ReadLock(s.fsys)
	s.lock = lock
	// The lock only adds notices to pages, so a broken one does not stop publishing.
	for _, p := range problems {
		p.Severity = diag.Warning
		s.problems = append(s.problems, p)
	}
}

// Pairs lists every lesson with the twins that it has, in reading order.
func (s *Site) Pairs() []translation.Pair {
	pairs := make([]translation.Pair, len(s.reading))
	for i, e := range s.reading {
		pairs[i] = pairOf(e)
	}
	return pairs
}

func pairOf(e *entry) translation.Pair {
	pair := translation.Pair{Path: lessonName(e), Twins: map[locale.Lang]*translation.Twin{}}
	for _, lang := range locale.Langs {
		if t := e.twins[lang]; t != nil {
			pair.Twins[lang] = t.twin()
			for _, alias := range t.file.Aliases {
				pair.Aliases = append(pair.Aliases, alias.Path)
			}
		}
	}
	return pair
}

// align matches the sections of twins, Russian first. -1 stands for a section that one lacks.
func align(e *entry) [][2]int {
	return translation.Align(e.twins[locale.Russian].twin(), e.twins[locale.Chinese].twin())
}

// sectionMap is JSON that gives, for each section's id, the id of its counterpart in the twin, or of the nearest one before.
func sectionMap(t *text) string {
	own, twin := 0, t.entry.twins[t.lang.Other()]
	if t.lang == locale.Chinese {
		own = 1
	}
	ids, counterpart := map[string]string{}, ""
	for _, row := range align(t.entry) {
		if i := row[1-own]; i > 0 {
			counterpart = twin.ID(twin.Doc.Sections[i].Heading.Anchor)
		}
		if i := row[own]; i > 0 {
			ids[t.ID(t.Doc.Sections[i].Heading.Anchor)] = counterpart
		}
	}
	encoded, _ := json.Marshal(ids) // a map of strings always encodes
	return string(encoded)
}

// staleNotice tells readers which sections are behind the other language.
type staleNotice struct {
	L        *locale.Locale
	Sections []staleSection
}

type staleSection struct {
	Title string
	URL   template.URL // "" if the stale twin lacks the section
	Lang  locale.Lang  // if the title is not in the notice's language
}

func (s *Site) staleNotice(t *text, idPrefix string) *staleNotice {
	lang, sections := s.lock.Stale(pairOf(t.entry), s.Course.Config.Source)
	if lang != t.lang {
		return nil
	}
	notice := &staleNotice{L: t.Locale}
	for _, section := range sections {
		item := staleSection{Title: section.Title, Lang: t.lang.Other()}
		switch {
		case section.Counterpart > 0:
			h := t.Doc.Sections[section.Counterpart].Heading
			item = staleSection{Title: t.HeadingText(h), URL: fragmentURL(idPrefix + t.ID(h.Anchor))}
		case section.Title == "":
			item = staleSection{Title: t.Locale.T("stale.intro")}
		}
		notice.Sections = append(notice.Sections, item)
	}
	return notice
}

// Pair finds a lesson by its path without language or ".md". A path with them will do too.
func (s *Site) Pair(name string) (translation.Pair, error) {
	e, err := s.find(name)
	if err != nil {
		return translation.Pair{}, err
	}
	return pairOf(e), nil
}

func (s *Site) find(name string) (*entry, error) {
	bare := strings.TrimSuffix(norm.NFC.String(path.Clean(filepath.ToSlash(name))), ".md")
	var known []string
	for _, e := range s.reading {
		known = append(known, lessonName(e))
		if bare == lessonName(e) || bare == e.Path {
			return e, nil
		}
	}
	for _, t := range s.texts {
		if t.file == nil {
			continue
		}
		file := strings.TrimSuffix(t.file.File, ".md")
		if slices.Contains([]string{file, path.Join(string(t.lang), file), path.Join("content", string(t.lang), file)}, bare) {
			return t.entry, nil
		}
	}
	return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("there is no lesson %q; %s", name, diag.DidYouMean(bare, known)), "; "))
}
