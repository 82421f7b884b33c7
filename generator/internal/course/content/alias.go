package content

import (
	"errors"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/portable"
)

// Alias is an old path of a lesson, which redirects to it.
type Alias struct {
	Path   string // in the form of Entry.Path
	Offset int

	isTitle bool
}

var (
	// errNoFolder is for an alias that names a lesson in wiki links, but cannot redirect.
	errNoFolder  = errors.New("cannot be the name of a folder on every system")
	titleLetters = regexp.MustCompile(`\p{Lu}\pL|\p{Han}`)
)

const maxNameBytes = 255

// isTitle tells another name of a note in Obsidian, "Байесовская оценка" or "MAP", from an old path.
func isTitle(alias string) bool {
	return !strings.HasPrefix(alias, "/") && !HasLessonExtension(alias) &&
		(strings.Contains(alias, " ") || titleLetters.MatchString(alias))
}

// aliasPath accepts an old file name, "a/old.md", or an old URL path, "/ru/a/old/".
func aliasPath(typed string, lang locale.Lang) (string, error) {
	if unescaped, err := url.PathUnescape(typed); err == nil {
		typed = strings.ToValidUTF8(unescaped, "\x00")
	}
	typed = strings.ReplaceAll(norm.NFC.String(typed), `\`, "/")
	clean := path.Clean(strings.TrimLeft(strings.TrimPrefix(typed, pageURL(lang, "")), "/"))
	switch {
	case strings.Contains(typed, ":/") || strings.HasPrefix(typed, "//") || clean == ".." ||
		strings.HasPrefix(clean, "../"):
		return "", errors.New("leads outside the site")
	case strings.HasPrefix(typed, "/") && strings.ContainsAny(clean, "?#") ||
		strings.ContainsFunc(clean, unicode.IsControl):
		return "", errors.New("is not a plain path")
	case clean == ".":
		return "", nil
	case HasLessonExtension(clean) || path.Ext(clean) == ".html":
		clean, _ = pagePath(clean)
	}
	names := strings.Split(clean, "/")
	isHidden := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
	isLong := slices.ContainsFunc(names, func(name string) bool { return len(name) > maxNameBytes })
	switch {
	case isHidden && isTitle(typed), isLong, strings.Contains(clean, "#"), portable.Reserved(clean) != "":
		return "", errNoFolder
	case isHidden:
		return "", errors.New("names a hidden file")
	}
	if strings.Contains("/"+folded(clean)+"/", "/index.html/") || folded(clean) == "search/index.json" {
		return "", errors.New("is taken by one of urok's files")
	}
	return clean, nil
}

// checkAliases removes the aliases that clash. Every entry has a page in every language, so languages do not matter.
func (l *loader) checkAliases(entries []*Entry) {
	type claim struct {
		entry *Entry
		by    string
	}
	claims := map[string]claim{}
	for _, page := range reserved {
		claims[page] = claim{by: "the " + page + " page"}
	}
	for _, entry := range entries {
		claims[folded(entry.Path)] = claim{by: describe(entry)}
	}
	for _, entry := range entries {
		for _, lesson := range entry.twins() {
			listed := map[string]bool{}
			lesson.Aliases = slices.DeleteFunc(lesson.Aliases, func(alias Alias) bool {
				key := folded(alias.Path)
				// Obsidian's notes often list their own name.
				if listed[key] || key == folded(entry.Path) {
					return true
				}
				listed[key] = true
				if other, taken := claims[key]; taken && other.entry != entry {
					problem := lesson.Source.Errorf
					if alias.isTitle {
						problem = lesson.Source.Notef // notes may well share a title
					}
					l.report(problem(alias.Offset, "the alias %q would share the URL %s with %s", alias.Path,
						pageURL(lesson.Lang, alias.Path), other.by).
						WithFix("remove the alias"))
					return true
				}
				claims[key] = claim{entry, "the alias at " + lesson.Source.Place(alias.Offset)}
				return false
			})
		}
	}
}

func describe(entry *Entry) string {
	if lessons := entry.twins(); len(lessons) > 0 {
		return lessons[0].Source.Path
	}
	if entry.Parent == nil {
		return "the course's first page"
	}
	return "the folder " + entry.Path
}
