package content

import (
	"strings"

	"urok/generator/internal/base/typed"
)

// solutionsKey is read apart from frontKeys, because it is newer than some courses that use it for something else.
// No value of it may be an error.
const solutionsKey = "solutions"

func (l *loader) readSolutions(lesson *Lesson, f field) {
	line, rest, _ := strings.Cut(lesson.Source.Text[f.start:f.end], "\n")
	_, value := splitKey(strings.TrimSpace(line))
	value, _, _ = strings.Cut(value+"\n"+rest, "#")
	l.setSolutions(lesson, f.start, strings.Trim(strings.TrimSpace(value), `"'“”«»`))
}

func (l *loader) setSolutions(lesson *Lesson, offset int, value string) {
	switch typed.Keyword(value) {
	case "false", "no", "n", "off", "0", "нет", "否":
		lesson.NoSolutions = true
	case "true", "yes", "y", "on", "1", "да", "是":
	default:
		l.report(lesson.Source.Notef(offset, `"solutions" is neither true nor false, so this lesson's solutions are published`).
			WithFix("write solutions: false to withhold them"))
	}
}
