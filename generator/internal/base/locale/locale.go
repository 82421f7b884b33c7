// Package locale holds the course languages, their interface strings and their number formats.
package locale

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
)

// Lang is a course language, named as its folder under content/.
type Lang string

// The course languages.
const (
	Russian Lang = "ru"
	Chinese Lang = "zh"
)

// Langs lists the languages in their fixed order.
var Langs = []Lang{Russian, Chinese}

// Other is the language of l's twins.
func (l Lang) Other() Lang {
	if l == Russian {
		return Chinese
	}
	return Russian
}

// Tag is the value of an HTML lang attribute.
func (l Lang) Tag() string {
	if l == Chinese {
		return "zh-Hans"
	}
	return string(l)
}

// Strings maps a key to its text in each language.
type Strings map[string]map[Lang]string

// LoadStrings merges the files strings/*.yaml of a theme.
func LoadStrings(theme fs.FS) (Strings, error) {
	names, err := fs.Glob(theme, "strings/*.yaml")
	if err != nil {
		return nil, err
	}
	all := Strings{}
	for _, name := range names {
		raw, err := fs.ReadFile(theme, name)
		if err == nil {
			err = all.Add(string(raw))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

// Add merges one file of strings over those that s has.
func (s Strings) Add(text string) error {
	var file Strings
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return err
	}
	for key, texts := range file {
		if s[key] == nil {
			s[key] = map[Lang]string{}
		}
		maps.Copy(s[key], texts)
	}
	return nil
}

// Locale words and formats for one language.
type Locale struct {
	Lang         Lang
	DecimalComma bool
	strings      Strings
	rounded      map[float64]float64 // see [Locale.WithRounded]
}

// Locale returns the locale of lang, with the language's usual decimal sign.
func (s Strings) Locale(lang Lang) *Locale {
	return &Locale{Lang: lang, DecimalComma: lang == Russian, strings: s}
}

// Both returns a locale for pages in both languages, whose strings say everything twice. The strings that
// describe a language, and the number format, are those of first.
func (s Strings) Both(first Lang) *Locale {
	both := Strings{}
	for key, texts := range s {
		both[key] = texts
		if !strings.HasPrefix(key, "language.") {
			both[key] = map[Lang]string{first: Join(Langs, func(lang Lang) string { return texts[lang] })}
		}
	}
	return both.Locale(first)
}

// Separator stands between the same words in two languages.
const Separator = " · "

// Join gives a text in each of the languages, and once only where they agree.
func Join(langs []Lang, text func(Lang) string) string {
	var texts []string
	for _, lang := range langs {
		texts = append(texts, text(lang))
	}
	return strings.Join(slices.Compact(texts), Separator)
}

// T is the string with this key, with {0}, {1}… replaced by args. An unknown key shows as ⟦key⟧.
func (l *Locale) T(key string, args ...string) string {
	text, ok := l.strings[key][l.Lang]
	if !ok {
		return "⟦" + key + "⟧"
	}
	if len(args) == 0 {
		return text
	}
	pairs := make([]string, 0, 2*len(args))
	for i, arg := range args {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", arg)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// Writes reports whether text has a letter of the language's own script.
func (l Lang) Writes(text string) bool {
	script := unicode.Cyrillic
	if l == Chinese {
		script = unicode.Han
	}
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) })
}
