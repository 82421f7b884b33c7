package translation

import (
	"context"
	"errors"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/templates"
)

var russian = sync.OnceValue(func() *locale.Locale {
	all, _ := locale.LoadStrings(templates.FS) // package locale tests them
	return all.Locale(locale.Russian)
})

// compile compiles a lesson that has no front matter, and one data file, d.csv.
func compile(path, text, data string) (*content.LessonFile, *lesson.Compiled) {
	file := &content.LessonFile{Entry: &content.Entry{Path: "a"}, Source: diag.NewSource(path, text)}
	readData := func(name string) (*dataset.File, error) {
		if name != "d.csv" {
			return nil, errors.New("there is no such file")
		}
		return dataset.NewFile(name, []byte(data)), nil
	}
	return file, lesson.Compile(context.Background(), file, lesson.Env{Locale: russian(), ReadData: readData})
}

func twin(path, text string) *Twin { return NewTwin(compile(path, text, "")) }

func pair(path, ru, zh string) Pair {
	return Pair{Path: path, Twins: map[locale.Lang]*Twin{"ru": twin("ru.md", ru), "zh": twin("zh.md", zh)}}
}

// edit replaces old, new, old, new… in text.
func edit(text string, changes ...string) string {
	return strings.NewReplacer(changes...).Replace(text)
}
