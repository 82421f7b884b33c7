package site

import (
	"encoding/json"
	"html/template"

	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/render"
)

// sectionMap is JSON that gives, for each section's id, the id of its counterpart in the twin, or of the nearest one before.
func sectionMap(t *linked.Lesson) string {
	own, twin := 0, t.Node.Twins[t.Lang.Other()]
	if t.Lang == locale.Chinese {
		own = 1
	}
	ids, counterpart := map[string]string{}, ""
	for _, row := range t.Node.Align() {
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

func (s *Site) staleNotice(t *linked.Lesson, target render.Target) *staleNotice {
	lang, sections := s.Course.Lock.Stale(t.Node.Pair(), s.Course.Config.Source)
	if lang != t.Lang {
		return nil
	}
	notice := &staleNotice{L: t.Locale}
	for _, section := range sections {
		item := staleSection{Title: section.Title, Lang: t.Lang.Other()}
		switch {
		case section.Counterpart > 0:
			h := t.Doc.Sections[section.Counterpart].Heading
			item = staleSection{Title: t.HeadingText(h), URL: target.Fragment(t.ID(h.Anchor))}
		case section.Title == "":
			item = staleSection{Title: t.Locale.T("stale.intro")}
		}
		notice.Sections = append(notice.Sections, item)
	}
	return notice
}
