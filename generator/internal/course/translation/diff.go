package translation

import (
	"iter"

	"urok/generator/internal/base/locale"
)

// Diff is what a section has to follow.
type Diff struct {
	Summary string `json:"summary"` // the section, and what became of it
	Place   string `json:"place"`   // of its counterpart in the stale twin, or of where one belongs
	Action  string `json:"action"`  // what to do there: "edit", "remove" or "add"
	Hunks   []Hunk `json:"hunks"`
	// Unknown says why the change cannot be shown, if it cannot.
	Unknown string `json:"unknown,omitempty"`
}

// Hunk is one changed passage, with a few words on each side.
type Hunk struct {
	Place string `json:"place"` // of the paragraph to edit in the stale twin
	Text  string `json:"text"`  // with [-removed-] and {+added+} words, as "git diff --word-diff" writes them
}

// Revisions yields the earlier versions of a twin, the newest first. An error ends it.
type Revisions func(locale.Lang) iter.Seq2[*Twin, error]

// Diffs shows the changes since acceptance: with a source language, only those of the source. A change stays listed
// when its counterpart is edited too, since only accepting the pair says that the update is done.
func (l *Lock) Diffs(p Pair, source locale.Lang, revisions Revisions) []Diff {
	h := l.history(p)
	if h == nil {
		return nil
	}
	var diffs []Diff
	for side, lang := range locale.Langs {
		if source != "" && source != lang {
			continue
		}
		sections := h.changesToFollow(side)
		accepted, why := acceptedTexts(sections, revisions(lang))
		for _, section := range sections {
			diff := Diff{Summary: section.describe(lang), Hunks: []Hunk{}}
			if section.followed {
				diff.Summary += ", and its twin has been edited too"
			}
			was, known := accepted[section.accepted]
			if !known {
				diff.Unknown = why
			}
			diff.fill(section, was, h.twins[side], h.twins[1-side])
			diffs = append(diffs, diff)
		}
	}
	return diffs
}

// acceptedTexts finds the text of each section as it was accepted, by its hash. The lock does not say which commit
// holds it, and sections that were accepted together need not have been committed together.
func acceptedTexts(
	sections []StaleSection,
	revisions iter.Seq2[*Twin, error],
) (texts map[string]string, whyNotAll string) {
	texts = map[string]string{"": "", digest("", textDigits): ""}
	wanted := map[string]bool{}
	for _, section := range sections {
		if _, known := texts[section.accepted]; !known {
			wanted[section.accepted] = true
		}
	}
	if len(wanted) == 0 {
		return texts, ""
	}
	consider := func(text string) {
		if hash := digest(text, textDigits); wanted[hash] {
			texts[hash] = text
			delete(wanted, hash)
		}
	}
	for revision, err := range revisions {
		if err != nil {
			return texts, "the accepted text is not known, as " + err.Error()
		}
		for _, field := range revision.fields() {
			consider(field.Text)
		}
		for _, section := range revision.Sections {
			consider(section.withFootnotes())
			consider(section.Text) // as older locks have it
		}
		if len(wanted) == 0 {
			break
		}
	}
	return texts, "git does not have the accepted text: commit a lesson when you accept it"
}

func (d *Diff) fill(section StaleSection, was string, ahead, behind *Twin) {
	d.Action = "edit"
	var now string
	placeOf := func(int) string { return d.Place }
	switch {
	case section.Field != "":
		d.Place = behind.Source.Place(behind.fields()[section.index].Offset)
		now = ahead.fields()[section.index].Text
	case section.Removed:
		d.Action, d.Place = "remove", section.Place
		return
	case section.Counterpart == none:
		previous := behind.Sections[section.After]
		d.Action, d.Place = "add", behind.Source.Place(previous.Offset+len(previous.Text))
		was, now, d.Unknown = "", ahead.Sections[section.index].withFootnotes(), ""
	default:
		counterpart := behind.Sections[section.Counterpart]
		d.Place = behind.Source.Place(counterpart.Offset)
		now = ahead.Sections[section.index].withFootnotes()
		translated := alignBlocks(was, counterpart.withFootnotes())
		placeOf = func(offset int) string { return behind.Source.Place(counterpart.offsetOf(translated(offset))) }
	}
	if d.Unknown != "" {
		return
	}
	for _, change := range wordDiff(was, now) {
		d.Hunks = append(d.Hunks, Hunk{placeOf(change.offset), change.text})
	}
	if len(d.Hunks) == 0 {
		d.Unknown = "the words are the same: a quote's markers or the white space of code changed"
	}
}
