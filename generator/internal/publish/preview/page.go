package preview

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"html"
	"html/template"
	"net/http"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
)

const blankPage = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>urok</title>
</head>
<body class="urok-blank">
</body>
</html>
`

// The first script sees the page before the theme's scripts change it. The last holds back the first paint until
// they have, and the reader's place is restored.
const (
	firstScript = `<script type="module" src="` + ownPath + `patch.js"></script>` + "\n"
	lastScript  = `<link rel="stylesheet" href="` + ownPath + `problems.css">` + "\n" +
		`<script type="module" src="` + ownPath + `live.js" blocking="render"` +
		` data-media="%s" data-lesson="%s" data-version="%s"></script>` + "\n"
)

var (
	versionSeed = maphash.MakeSeed()
	overlay     = template.Must(template.New("problems.html").Funcs(template.FuncMap{"before": beforeCaret}).
			ParseFS(assets, "assets/problems.html"))
)

// overlayData is what problems.html gets.
type overlayData struct {
	Summary  string
	Failed   bool
	Problems []diag.Problem
	Omitted  int
}

// writePage sends a built page with the preview's scripts in its head, and its problems at the end of its body.
func (rev *revision) writePage(w http.ResponseWriter, r *http.Request, status int, page []byte, found []diag.Problem) {
	notice := renderProblems(found)
	version := fmt.Sprintf("%x-%x-%s", maphash.Bytes(versionSeed, page), maphash.Bytes(versionSeed, notice), rev.media)
	if status == http.StatusOK {
		w.Header().Set("ETag", `"`+version+`"`)
		if r.Header.Get("If-None-Match") == `"`+version+`"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}

	// A course's own template may leave out any of these tags.
	bodyEnd := orEnd(bytes.LastIndex(page, []byte("</body>")), page)
	headEnd := orEnd(bytes.Index(page[:bodyEnd], []byte("</head>")), page[:bodyEnd])
	scripts := orEnd(bytes.Index(page[:headEnd], []byte("<script")), page[:headEnd])
	lesson := ""
	if rev.site != nil {
		lesson = html.EscapeString(lessonAt(rev.site.Course, norm.NFC.String(r.URL.Path)))
	}
	parts := [][]byte{
		page[:scripts], []byte(firstScript), page[scripts:headEnd],
		fmt.Appendf(nil, lastScript, rev.media, lesson, version), page[headEnd:bodyEnd], notice, page[bodyEnd:],
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(size))
	w.WriteHeader(status)
	for _, part := range parts {
		_, _ = w.Write(part) // the browser may have left
	}
}

func orEnd(index int, text []byte) int {
	if index < 0 {
		return len(text)
	}
	return index
}

func renderProblems(problems []diag.Problem) []byte {
	if len(problems) == 0 {
		return nil
	}
	problems = diag.Sorted(problems)
	shown, _ := diag.Shown(problems)
	slices.SortStableFunc(shown, func(a, b diag.Problem) int {
		return slices.Index(diag.Severities, a.Severity) - slices.Index(diag.Severities, b.Severity)
	})
	var out bytes.Buffer
	data := overlayData{diag.Summary(problems), diag.HasErrors(problems), shown, len(problems) - len(shown)}
	_ = overlay.Execute(&out, data) // the template is ours
	return out.Bytes()
}

// beforeCaret is the text that indents a caret, since in a browser a Han character is not as wide as two spaces.
func beforeCaret(p diag.Problem) string {
	for i := range p.Excerpt {
		if diag.Width(p.Excerpt[:i]) >= p.Caret {
			return p.Excerpt[:i]
		}
	}
	return p.Excerpt
}
