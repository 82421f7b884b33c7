package content

import (
	"cmp"
	"math"
	"path"
	"slices"

	"urok/generator/internal/markdown/scan"
)

// order sorts every folder by weight, then by stated rank, then by name. Entries with no weight or rank come last.
func (l *loader) order(folder *Entry, ranks map[*Entry]int) {
	weights, names := map[*Entry]float64{}, map[*Entry]string{}
	for _, child := range folder.Children {
		weights[child], names[child] = math.Inf(1), naturalKey(path.Base(child.Path))
		if weight := l.agreed(child, "weight", func(lesson *LessonFile) *setting { return lesson.weight }); weight != nil {
			weights[child] = weight.value
		}
		l.order(child, ranks)
	}
	rank := func(entry *Entry) int { return cmp.Or(ranks[entry], math.MaxInt) }
	slices.SortFunc(folder.Children, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(weights[a], weights[b]), cmp.Compare(rank(a), rank(b)),
			cmp.Compare(names[a], names[b]), cmp.Compare(a.Path, b.Path))
	})
}

// agreed is the setting that twins share. Where both have one, the source language's wins.
func (l *loader) agreed(entry *Entry, key string, get func(*LessonFile) *setting) *setting {
	var winner *setting
	for _, lesson := range entry.lessonsIn(l.langs) {
		if own := get(lesson); winner == nil {
			winner = own
		} else if own != nil && own.value != winner.value {
			l.report(own.source.Warningf(own.offset, "twins share one %s: this is %v, but %v from %s is used", key, own.written,
				winner.written, winner.source.Place(winner.offset)).
				WithFix("make them equal, or remove one"))
		}
	}
	return winner
}

// number counts lessons in reading order, going on from each pinned number.
func (l *loader) number(entries []*Entry) {
	owners := map[int]*LessonFile{}
	count := 0
	var lastPin *setting
	for _, entry := range entries {
		pin := l.agreed(entry, "number", pinnedNumber)
		lesson := l.countedLesson(entry)
		if lesson == nil || pin != nil && pin.value == 0 {
			continue
		}
		count++
		if pin != nil {
			count, lastPin = int(pin.value), pin
		}
		entry.Number = count
		// One pin that sets the count back repeats many numbers, and is reported for the first.
		if other, repeated := owners[count]; repeated && lastPin != nil {
			l.report(lastPin.source.Warningf(lastPin.offset, "the number %d is repeated: %s and %s both have it", count,
				other.Source.Path, lesson.Source.Path).
				WithFix(`"number" does not move a lesson: order lessons with "weight"`))
			lastPin = nil
		}
		owners[count] = lesson
	}
}

// pinnedNumber is the one in the front matter, or none for a title that ends in {.unnumbered}.
func pinnedNumber(lesson *LessonFile) *setting {
	if lesson.number == nil && scan.IsUnnumbered(lesson.Source.Text[lesson.Body:]) {
		return &setting{0, ".unnumbered", lesson.Source, lesson.Body}
	}
	return lesson.number
}

// countedLesson is a twin that earns entry a number: neither a draft nor a folder's page.
func (l *loader) countedLesson(entry *Entry) *LessonFile {
	for _, lesson := range entry.lessonsIn(l.langs) {
		if _, folderPage := pagePath(lesson.File); !lesson.Draft && !folderPage {
			return lesson
		}
	}
	return nil
}
