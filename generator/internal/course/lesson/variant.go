package lesson

import (
	"context"
	"maps"
)

// CompileVariant compiles the variant env.Variant of a lesson. It shares with the first variant the parsed text,
// and each figure that does not vary.
func CompileVariant(ctx context.Context, first *Lesson, env Env) *Lesson {
	l := newLesson(first.Doc, first.Source, env)
	l.computed, l.data = first.computed, maps.Clone(first.data)
	l.compile(ctx, env)
	return l
}

// Answers lists the numbers that the lesson's <<answer>> fields ask for, in reading order.
func (l *Lesson) Answers() (answers []string) {
	for _, d := range l.Doc.Directives {
		if value := l.values[d]; value != nil && value.IsAnswer() {
			answers = append(answers, value.Rounded())
		}
	}
	return answers
}
