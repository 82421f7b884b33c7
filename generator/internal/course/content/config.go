package content

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/yamlfile"
)

const maxYAMLBytes = 1 * megabyte

// Localised is a string for each language.
type Localised map[locale.Lang]string

// In is the text in lang, or else in the other language.
func (t Localised) In(lang locale.Lang) string {
	return cmp.Or(t[lang], t[lang.Other()])
}

// Config is content/course.yaml. Its zero value is the default.
type Config struct {
	Title, Description, Author Localised

	Source     locale.Lang       // the language written first, or ""
	BaseURL    string            // ends in "/", or is ""
	Repository string            // an http(s) URL with no final "/" or ".git", or ""
	PDF        bool              // link to the books
	Slides     bool              // every lesson has them
	Breaks     bool              // a newline is a line break
	UnsafeHTML bool              // all HTML passes
	Macros     map[string]string // by name, backslash included
	Files      Globs             // published although no page refers to them
	Exclude    Globs             // no lessons
	PublishTo  string            // a repository, as git names it, or ""
	// MayHideMore is set if the file has an error, and seems to ask that something be kept back.
	MayHideMore bool

	decimalComma map[locale.Lang]bool
}

// DecimalComma reports whether numbers in lang are written as 0,5.
func (c Config) DecimalComma(lang locale.Lang) bool {
	if comma, set := c.decimalComma[lang]; set {
		return comma
	}
	return lang == locale.Russian
}

// precedence lists the languages, the source first.
func (c Config) precedence() []locale.Lang {
	first := cmp.Or(c.Source, locale.Russian)
	return []locale.Lang{first, first.Other()}
}

// ParseBaseURL checks the address of a site, an http(s) URL or a bare /path/, and ends it with a slash.
func ParseBaseURL(s string) (string, error) {
	s = strings.TrimSpace(s)
	u, err := url.Parse(s)
	switch {
	case err != nil || !isWeb(u) && (!strings.HasPrefix(s, "/") || strings.HasPrefix(s, "//")):
		return "", errors.New("a base URL starts with https://, http:// or a single /, as in https://example.org/course/")
	case strings.ContainsAny(s, "?#") || u.User != nil:
		return "", errors.New("a base URL has no query, fragment or user name")
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

func isWeb(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

var (
	configKeys = []string{
		"title", "description", "author", "source", "base_url", "repository", "pdf", "macros", "decimal", "breaks",
		"unsafe_html", "files", "exclude", "publish_to", "slides",
	}
	langKeys = []string{string(locale.Russian), string(locale.Chinese)}
	// A macro is a control word, a control symbol or, as KaTeX allows, one character outside ASCII.
	macroName = regexp.MustCompile(`^(\\[A-Za-z@]+|\\\S|[^\x00-\x7f])$`)
)

func (l *loader) readYAML(name string, keys []string) *yamlfile.Value {
	source := l.readText(name, maxYAMLBytes)
	if source == nil {
		return nil
	}
	return yamlfile.Parse(source, 0, len(source.Text), slices.Concat(keys, langKeys), l.report)
}

func (l *loader) readConfig() Config {
	before := len(l.problems)
	fields := l.readYAML(configPath, configKeys).Fields(configKeys)
	c := Config{
		Title:        readText(fields["title"]),
		Description:  readText(fields["description"]),
		Author:       readText(fields["author"]),
		Source:       locale.Lang(fields["source"].Word(langKeys...)),
		BaseURL:      readBaseURL(fields["base_url"]),
		Repository:   readRepository(fields["repository"]),
		PDF:          fields["pdf"].Bool(),
		Slides:       fields["slides"].Bool(),
		Breaks:       fields["breaks"].Bool(),
		UnsafeHTML:   fields["unsafe_html"].Bool(),
		Macros:       readMacros(fields["macros"]),
		Files:        readGlobs(fields["files"]),
		Exclude:      readGlobs(fields["exclude"]),
		PublishTo:    fields["publish_to"].Text(),
		decimalComma: map[locale.Lang]bool{},
	}
	for lang, node := range perLanguage(fields["decimal"]) {
		if sign := node.Word("comma", "point"); sign != "" {
			c.decimalComma[lang] = sign == "comma"
		}
	}
	c.MayHideMore = l.failedSince(before) && l.mayMention(configPath, `\bex\w*\W*:|exclu|solution|draft|privat`)
	return c
}

// perLanguage reads a value that is either one for all languages or a mapping by language.
func perLanguage(node *yamlfile.Value) map[locale.Lang]*yamlfile.Value {
	if !node.IsMapping() {
		return map[locale.Lang]*yamlfile.Value{locale.Russian: node, locale.Chinese: node}
	}
	fields := node.Fields(langKeys)
	return map[locale.Lang]*yamlfile.Value{locale.Russian: fields["ru"], locale.Chinese: fields["zh"]}
}

func readText(node *yamlfile.Value) Localised {
	text := Localised{}
	for lang, value := range perLanguage(node) {
		text[lang] = shownLine(value)
	}
	return text
}

func readBaseURL(node *yamlfile.Value) string {
	typed := node.Text()
	if typed == "" {
		return ""
	}
	base, err := ParseBaseURL(typed)
	if err != nil {
		node.Fail("", "%v", err)
	}
	return base
}

func readRepository(node *yamlfile.Value) string {
	typed := node.Text()
	if typed == "" {
		return ""
	}
	u, err := url.Parse(typed)
	if err != nil || !isWeb(u) || u.User != nil || strings.ContainsAny(typed, "?#") {
		node.Fail("write it as https://HOST/OWNER/NAME", `"repository" must be the address of the repository's web page`)
		return ""
	}
	return strings.TrimSuffix(strings.TrimRight(u.String(), "/"), ".git")
}

func readMacros(node *yamlfile.Value) map[string]string {
	macros := map[string]string{}
	for _, pair := range node.Pairs() {
		name := pair.Key.Text()
		// MathJax's configuration names macros without the backslash.
		if !macroName.MatchString(name) && !strings.HasPrefix(name, `\`) {
			name = `\` + name
		}
		_, repeated := macros[name]
		switch body, ok := pair.Value.TeX(); {
		case !macroName.MatchString(name):
			pair.Key.Fail(`write a macro as \vect: \boldsymbol{#1}`,
				"%s is not a macro's name, which is a backslash and Latin letters", name)
		case repeated:
			pair.Key.Fail("remove one of them", "the macro %s is defined twice", name)
		case ok:
			macros[name] = body
		}
	}
	return macros
}
