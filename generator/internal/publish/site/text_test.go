package site

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/course/address"
)

// markup would leave an attribute, a title or a CDATA section and make an element, wherever it were not escaped.
const markup = `'"></title>]]><evil onload=x>&amp;`

func markedCourse() fstest.MapFS {
	quoted := "'" + strings.ReplaceAll(markup, "'", "''") + "'"
	// Where Markdown is read, an author escapes what should show as it is.
	escaped := strings.NewReplacer(`"`, "&quot;", "<", "&lt;", "&", "&amp;", "]", "&#93;").Replace(markup)
	column := `"=` + strings.ReplaceAll(markup, `"`, `""`) + `"`
	lesson := "---\ntitle: " + quoted + "\ndescription: " + quoted + "\n---\n" + escaped + "\n\n## " + escaped +
		"\n\n## Два\n\n" +
		`<<ridge data=table.csv target=y sigma=1 tau=1 id=fit caption="` + escaped + `">>` + "\n\n" +
		`<<plot y=["x","2*x"] x=[0,1] labels=["=<evil>&amp;","@SUM(1)"] xlabel="+<evil>" ylabel="-<evil>">>` + "\n\n" +
		"![" + escaped + "](<photo%27%22%3E%3Cevil%3E.png>){#photo}\n\n> [!EXERCISE] " + escaped +
		"\n> $\\text{<evil>}$ [](#photo)\n"
	files := map[string]string{
		"content/course.yaml": "title: " + quoted + "\ndescription: " + quoted + "\nauthor: " + quoted +
			"\nrepository: https://example.com/a\npdf: true\n",
		"content/glossary.yaml": "- en: " + quoted + "\n  ru: {name: " + quoted +
			", definition: Текст}\n  zh: " + quoted + "\n  synonyms: [" + quoted + "]\n",
		"content/data/table.csv":                  column + ",-b,y\n1,0,1\n0,1,2\n1,1,4\n",
		"content/ru/a.md":                         lesson,
		"content/zh/a.md":                         lesson,
		`content/ru/photo'"><evil>.png`:           onePixel(),
		`content/ru/'"><evil>&/'"><evil>&amp;.md`: "<<map s=1 f=1>>",
	}
	course := fstest.MapFS{}
	for name, content := range files {
		course[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return course
}

func TestAnAuthorsTextStaysText(t *testing.T) {
	files := published(t, NewBuilder(engine).Load(t.Context(), markedCourse(),
		Options{BaseURL: "https://example.org/a&b/"}))
	for name, content := range files {
		switch path.Ext(name) {
		case ".html":
			for _, node := range elements(t, content) {
				if node.Data == "evil" || attribute(node, "onload") != "" {
					t.Errorf("%s: text became the element <%s %v>", name, node.Data, node.Attr)
				}
			}
		case ".svg", ".xml":
			checkXML(t, name, content)
		case ".json":
			if !json.Valid(content) {
				t.Errorf("%s is not JSON", name)
			}
		case ".csv":
			if strings.HasPrefix(name, address.Figures) {
				checkNoSpreadsheetFormula(t, name, content)
			}
		}
	}

	// Nor is any of it lost, or escaped twice.
	for name, tags := range map[string][]string{
		"ru/a/index.html":        {"title", "h1", "h2", "figcaption", "th", "footer"},
		"ru-zh/a/index.html":     {"title", "h1"},
		"zh/glossary/index.html": {"dfn"},
		"index.html":             {"strong"},
	} {
		shown := map[string]bool{}
		for _, node := range elements(t, files[name]) {
			shown[node.Data] = shown[node.Data] || strings.Contains(textOf(node), markup)
		}
		for _, tag := range tags {
			if !shown[tag] {
				t.Errorf("%s: no <%s> shows the text as it was written", name, tag)
			}
		}
	}
}

func checkXML(t *testing.T, name string, content []byte) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(content)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "evil" {
			t.Errorf("%s: text became markup (%v)", name, err)
			return
		}
	}
}

func checkNoSpreadsheetFormula(t *testing.T, name string, content []byte) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		t.Errorf("%s: %v", name, err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 && !json.Valid([]byte(cell)) { // a negative number is valid JSON
				t.Errorf("%s: a spreadsheet would run the cell %q", name, cell)
			}
		}
	}
}

func onePixel() string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))) // it writes to memory
	return file.String()
}
