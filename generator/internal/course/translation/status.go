package translation

import (
	"fmt"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

// State is how a lesson's twins stand.
type State string

// The states.
const (
	InStep       State = "in step"
	Unaccepted   State = "not yet accepted"
	Untranslated State = "untranslated"
	Drifted      State = "drifted"
	Stale        State = "stale"
	Missing      State = "missing"
)

// states are in order of gravity. A lesson that is in several has the gravest.
var states = []State{InStep, Unaccepted, Untranslated, Drifted, Stale, Missing}

// Status is a row of "urok status".
type Status struct {
	Lesson   string      `json:"lesson"`
	State    State       `json:"state"`
	Language locale.Lang `json:"language,omitempty"` // of the twin that is stale, missing or untranslated
	Details  []string    `json:"details"`
	Diffs    []Diff      `json:"diffs,omitempty"` // only on request

	drifts int // how many of the details are drift
}

// Status compares the twins of p with each other and with their record. A draft counts as no twin.
func (l *Lock) Status(p Pair, source locale.Lang) Status {
	status := Status{Lesson: p.Path, State: Unaccepted, Details: []string{}}
	for _, lang := range locale.Langs {
		switch twin := p.Twins[lang]; {
		case twin == nil:
			status.raise(Missing, lang, fmt.Sprintf("no %s twin", lang))
		case twin.Draft:
			status.raise(Missing, lang, fmt.Sprintf("the %s twin is a draft", lang))
			status.add(Missing, lang, untranslated(twin, lang))
		}
	}
	if status.State == Missing {
		return status
	}
	var changes []string
	if h := l.history(p); h != nil {
		lang, sections := h.stale(source)
		for _, section := range sections {
			status.raise(Stale, lang, fmt.Sprintf("%s is behind: %s", lang, section.describe(lang.Other())))
		}
		if lang == "" {
			changes = h.changes()
		}
		if lang == "" && changes == nil {
			status.State = InStep
		}
	}
	drift := Drift(p)
	status.drifts = len(drift)
	status.add(Drifted, "", drift)
	for _, lang := range locale.Langs {
		status.add(Untranslated, lang, untranslated(p.Twins[lang], lang))
	}
	status.Details = append(status.Details, changes...)
	return status
}

// raise adds a detail, and moves the lesson to a state unless it is in a graver one.
func (s *Status) raise(state State, lang locale.Lang, detail string) {
	if slices.Index(states, state) > slices.Index(states, s.State) {
		s.State, s.Language = state, lang
	}
	s.Details = append(s.Details, detail)
}

func (s *Status) add(state State, lang locale.Lang, problems []diag.Problem) {
	for _, problem := range problems {
		s.raise(state, lang, problem.Place()+": "+problem.Message)
	}
}

// changes says which twins changed since acceptance, and where. It is nil if neither did.
func (h *history) changes() []string {
	var langs, places []string
	for side, lang := range locale.Langs {
		if changes := h.describeChanges(side); len(changes) > 0 {
			langs, places = append(langs, string(lang)), append(places, changes...)
		}
	}
	if len(langs) == 0 {
		return nil
	}
	return append([]string{strings.Join(langs, " and ") + " changed since the pair was accepted"}, places...)
}

// describe says what became of the section in the twin that is ahead.
func (s StaleSection) describe(ahead locale.Lang) string {
	event := "changed in"
	if s.Removed {
		event = "was removed from"
	} else if s.Counterpart == none {
		event = "is only in"
	}
	return fmt.Sprintf("%s %s %s (%s)", s.name(), event, ahead, s.Place)
}
