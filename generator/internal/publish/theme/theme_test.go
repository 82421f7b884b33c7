package theme

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/locale"
	"urok/templates"
)

func TestReadOverrides(t *testing.T) {
	unchanged, err := fs.ReadFile(templates.FS, "page.html")
	if err != nil {
		t.Fatal(err)
	}
	overrides, problems := ReadOverrides(fstest.MapFS{
		"templates/page.html":       {Data: unchanged},
		"templates/custom.css":      {Data: []byte("\ufeffp {}\r\n")},
		"templates/logo.png":        {Data: []byte("\x89PNG\r\n")},
		"templates/old.css":         {Data: []byte("/* \xd3\xf0\xee\xea */")},
		"templates/custom.css~":     {},
		"templates/.git/config":     {},
		"templates/.DS_Store":       {},
		"templates/embed.go":        {},
		"content/templates/not.css": {},
	})
	if got := slices.Sorted(maps.Keys(overrides)); !slices.Equal(got, []string{"custom.css", "logo.png"}) {
		t.Errorf("overrides: %q", got)
	}
	if !strings.HasPrefix(overrides["custom.css"], "p {}") || overrides["logo.png"] != "\x89PNG\r\n" {
		t.Errorf("text must be decoded, and nothing else: %q", overrides)
	}
	if len(problems) != 1 || problems[0].File != "templates/old.css" || !strings.Contains(problems[0].String(), "UTF-8") {
		t.Errorf("problems: %v", problems)
	}
}

func TestNamesFollowContent(t *testing.T) {
	plain, changed := Load(nil), Load(Overrides{"css/prose.css": "p { color: red }"})
	if len(plain.Problems) > 0 || plain.Path("custom.css") != "" {
		t.Errorf("the embedded theme has problems, or a custom.css: %v", plain.Problems)
	}
	if plain.Path("style.css") == changed.Path("style.css") || plain.Path("js/page.js") != changed.Path("js/page.js") {
		t.Error("a file's name must change with its own content only")
	}
	if !bytes.Contains(changed.Files[changed.Path("style.css")], []byte("p { color: red }")) {
		t.Error("the course's stylesheet is not published")
	}
}

func TestAStringReplacesOnlyItself(t *testing.T) {
	plain := Load(nil).Strings.Locale(locale.Russian)
	own := Load(Overrides{"strings/site.yaml": "nav.next: {ru: Вперёд, zh: 前进}"}).Strings.Locale(locale.Russian)
	if own.T("nav.next") != "Вперёд" || own.T("nav.previous") != plain.T("nav.previous") {
		t.Errorf("got %q and %q", own.T("nav.next"), own.T("nav.previous"))
	}
}

func TestBrokenFilesAreReportedInPlace(t *testing.T) {
	for _, c := range []struct{ name, content, place string }{
		{"404.html", "<p>\n{{if}}", "templates/404.html:2:1"},
		{"strings/site.yaml", "nav.next: [", "templates/strings/site.yaml"},
	} {
		if problems := Load(Overrides{c.name: c.content}).Problems; len(problems) != 1 ||
			!strings.HasPrefix(problems[0].Place(), c.place) {
			t.Errorf("%s: %v", c.name, problems)
		}
	}
	for content, place := range map[string]string{
		"\n\n{{.Missing}}":             "templates/404.html:3:1",
		"\n{{template \"absent\"}}":    "templates/404.html:2:1",
		`<a href="never closed`:        "templates/404.html",
		`{{template "404.html" .}}end`: "templates/404.html",
	} {
		err := Load(Overrides{"404.html": content}).Execute(new(bytes.Buffer), "404.html", struct{}{})
		if failure, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(failure.Problem.Place(), place) ||
			!strings.Contains(failure.Problem.Fix, "copy it anew") {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestLightDarkIsWrittenForOldBrowsers(t *testing.T) {
	own := Load(Overrides{
		"custom.css": "a { color: light-dark(#700, rgb(1, 2, calc(3 * 4))); border: solid light-dark(red,var(--fg)) }",
	})
	want := "a { color: var(--if-light,#700) var(--if-dark, rgb(1, 2, calc(3 * 4))); border: solid var(--if-light,red) var(--if-dark,var(--fg)) }"
	if got := string(own.Files[own.Path("custom.css")]); got != want {
		t.Errorf("got %s", got)
	}
}
