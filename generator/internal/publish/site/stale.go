package site

import (
	"html"
	"html/template"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
	"urok/generator/internal/publish/render"
)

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

// staleness returns the notice for the top of a lesson and the marks for its sections, or nil if it is not behind its twin.
func (s *Site) staleness(l *linked.Lesson, target render.Target) (*staleNotice, map[int]markdown.Insert) {
	if !l.Entry.Paired() {
		return nil, nil
	}
	lang, sections := s.Course.Lock.Stale(l.Entry.Pair(), s.Course.Config.Source)
	if lang != l.Lang {
		return nil, nil
	}
	notice, marks := &staleNotice{L: l.Locale}, map[int]markdown.Insert{}
	for _, section := range sections {
		item, i := staleSection{Title: l.Locale.T("stale.intro")}, section.Counterpart
		switch {
		case section.Field != "":
			item.Title = l.Locale.T("stale." + section.Field)
		case i < 0:
			item = staleSection{Title: section.Title, Lang: l.Lang.Other()}
		case i > 0:
			h := l.Doc.Sections[i].Heading
			item = staleSection{Title: l.HeadingText(h), URL: target.Fragment(l.ID(h.Anchor))}
		}
		notice.Sections = append(notice.Sections, item)

		if i < 0 {
			before := marks[section.After]
			before.End += staleMark(l.Locale.T("stale.lacking", section.Title))
			marks[section.After] = before
		} else if section.Field == "" {
			marks[i] = markdown.Insert{Start: staleMark(l.Locale.T("stale.here")), End: marks[i].End}
		}
	}
	return notice, marks
}

// staleMark gets its words from CSS, because the text of an article must be the lesson's alone.
func staleMark(note string) string {
	return `<div class="notice stale-mark" role="note" data-note="` + html.EscapeString(note) + `"></div>` + "\n"
}
