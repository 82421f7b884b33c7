// Package theme loads the templates, styles, scripts and strings, with a course's own templates/ over the embedded ones.
package theme

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/base/textfile"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
	"urok/templates"
)

// Dir is the folder of a course that overrides the theme.
const Dir = "templates"

const assetDir = "assets/"

// printStyles come last, as they override the rest.
const printStyles = "css/print.css"

// joinedScripts are the folders whose scripts are published as one: those that every page runs, and every deck.
var joinedScripts = []string{"js/page", "js/slides"}

// IsForSlides reports one of Theme.Files that a site without slides does not need.
func IsForSlides(published string) bool {
	starts := func(name string) bool { return strings.HasPrefix(published, assetDir+name) }
	return slices.ContainsFunc([]string{"slides.", "js/slides.", "third_party/reveal"}, starts)
}

// functions are what templates may call.
var functions = template.FuncMap{"glueDashes": markdown.GlueDashes}

// Overrides are the files of a course's own templates/, by their path in it.
type Overrides map[string]string

// ReadOverrides reads what a course changes in the theme. A file equal to the embedded one changes nothing.
func ReadOverrides(courseFS fs.FS) (Overrides, []diag.Problem) {
	overrides := Overrides{}
	var problems []diag.Problem
	_ = fs.WalkDir(courseFS, Dir, func(name string, entry fs.DirEntry, err error) error { // errors become problems
		if err == nil && content.Ignored(entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !content.Ignored(entry.Name()) && path.Ext(name) != ".go" &&
			!content.IsDotfile(content.Target(courseFS, name)) {
			err = overrides.read(courseFS, name)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, diag.FileError(name, "%v", err))
		}
		return nil
	})
	return overrides, problems
}

func (o Overrides) read(courseFS fs.FS, name string) error {
	if info, err := fs.Stat(courseFS, name); err != nil || !portable.IsFile(info.Mode()) {
		return err
	}
	raw, err := fs.ReadFile(courseFS, name)
	if err != nil {
		return err
	}
	name = strings.TrimPrefix(name, Dir+"/")
	if embedded, err := fs.ReadFile(templates.FS, name); err == nil && bytes.Equal(embedded, raw) {
		return nil
	}
	content := string(raw)
	if slices.Contains([]string{".html", ".css", ".js", ".yaml"}, path.Ext(name)) {
		if content, err = textfile.Decode(raw); err != nil {
			return errors.New(err.Error() + "; save it as UTF-8")
		}
	}
	o[name] = content
	return nil
}

// URLs lists what the course's own styles and templates refer to, from the site's root.
func (o Overrides) URLs() (urls []string) {
	for name, text := range o {
		if !linked.LoadsResources(name) {
			continue
		}
		dir := path.Dir(assetDir + name)
		if path.Dir(name) == "css" {
			dir = assetDir // these are joined into one file
		}
		for _, url := range linked.Resources(name, text) {
			if !path.IsAbs(url) && !strings.Contains(url, ":") {
				url = path.Join(dir, url)
			}
			urls = append(urls, url)
		}
	}
	return urls
}

// colour matches a CSS colour, whose functions may nest two deep.
const colour = `(?:[^(),]|\((?:[^()]|\([^()]*\))*\))+`

// lightDark finds light-dark(A, B) in a course's styles, to be written as css/base.css does for old browsers.
var lightDark = regexp.MustCompile(`\blight-dark\((` + colour + `),(` + colour + `)\)`)

// Theme is a loaded theme.
type Theme struct {
	Strings locale.Strings
	// Files are what a site publishes of the theme, by path.
	Files map[string][]byte
	// Problems are those of the course's own files. The embedded file stands in for a broken one.
	Problems []diag.Problem
	// OwnTemplates is set if the course replaces a page template.
	OwnTemplates bool

	templates *template.Template
	published map[string]string
}

// Load reads the embedded theme under overrides.
func Load(overrides Overrides) *Theme {
	t := &Theme{
		Strings:   locale.Strings{},
		Files:     map[string][]byte{},
		templates: template.New("").Funcs(functions),
		published: map[string]string{},
	}
	embedded := readAll(templates.FS)
	// The embedded files come first, so that a course's template or string replaces only what it defines.
	for _, layer := range []map[string]string{embedded, overrides} {
		for _, name := range slices.Sorted(maps.Keys(layer)) {
			t.define(name, layer[name])
		}
	}

	files := embedded
	for name, content := range overrides {
		t.OwnTemplates = t.OwnTemplates || path.Ext(name) == ".html"
		if path.Ext(name) == ".css" {
			content = lightDark.ReplaceAllString(content, "var(--if-light,$1) var(--if-dark,$2)")
		}
		files[name] = content
	}
	var styles []byte
	scripts := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch content := []byte(files[name]); {
		case path.Ext(name) == ".html", path.Dir(name) == "strings", name == printStyles:
		case path.Dir(name) == "css":
			styles = append(styles, content...)
		case slices.Contains(joinedScripts, path.Dir(name)):
			scripts[path.Dir(name)] = append(scripts[path.Dir(name)], content...)
		case path.Ext(name) == ".css", path.Ext(name) == ".js":
			t.fingerprint(name, content)
		default:
			t.Files[assetDir+name], t.published[name] = content, assetDir+name
		}
	}
	t.fingerprint("style.css", append(styles, files[printStyles]...))
	for folder, script := range scripts {
		t.fingerprint(folder+".js", script)
	}
	for name, content := range readAll(tex.Assets) {
		if path.Ext(name) != ".css" {
			t.Files[assetDir+"katex/"+name] = []byte(content)
		}
	}
	t.fingerprint("katex/katex.css", tex.Stylesheet())
	return t
}

func readAll(embedded fs.FS) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(embedded, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files always read
		if raw, err := fs.ReadFile(embedded, name); err == nil {
			files[name] = string(raw)
		}
		return nil
	})
	return files
}

var templateLine = regexp.MustCompile(`^(?:html/)?template: ?([^:]+):(\d+):(?:\d+:)? *`)

func (t *Theme) define(name, content string) {
	var err error
	switch {
	case path.Ext(name) == ".html":
		// A failed Parse would leave the name without a template.
		if _, err = template.New(name).Funcs(functions).Parse(content); err == nil {
			_, err = t.templates.New(name).Parse(content)
		}
	case path.Dir(name) == "strings":
		err = t.Strings.Add(content)
	}
	if err != nil {
		t.Problems = append(t.Problems, problemOf(name, err))
	}
}

func problemOf(name string, err error) diag.Problem {
	message, _, _ := strings.Cut(err.Error(), "\n")
	m := templateLine.FindStringSubmatch(message)
	if m == nil {
		return diag.FileError(Dir+"/"+name, "%s", message)
	}
	p := diag.FileError(Dir+"/"+m[1], "%s", message[len(m[0]):])
	p.Line, _ = strconv.Atoi(m[2])
	p.Column = 1
	return p
}

// fingerprint publishes a file under a name that changes with its content, so browsers may cache it for ever.
func (t *Theme) fingerprint(name string, content []byte) {
	sum := sha256.Sum256(content)
	ext := path.Ext(name)
	published := assetDir + strings.TrimSuffix(name, ext) + "." + hex.EncodeToString(sum[:5]) + ext
	t.Files[published], t.published[name] = content, published
}

// Path is where a file of the theme is published, from the site's root, or "" if there is none.
// All of css/ is "style.css", and all of js/page/ is "js/page.js", as js/slides/ is "js/slides.js".
func (t *Theme) Path(name string) string {
	return t.published[name]
}

// Error is a template that failed while a page was made.
type Error struct{ Problem diag.Problem }

func (e *Error) Error() string { return e.Problem.String() }

// Execute appends a template's output to out. Its error is an *Error.
func (t *Theme) Execute(out *bytes.Buffer, name string, data any) error {
	if err := t.templates.ExecuteTemplate(out, name, data); err != nil {
		problem := problemOf(name, err)
		problem.Fix = "if the file was copied from an earlier urok, copy it anew; without it, the built-in one is used"
		return &Error{problem}
	}
	return nil
}
