package preview

import (
	"bufio"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"urok/generator/internal/tex"
)

func TestAddresses(t *testing.T) {
	t.Parallel()
	a := preview(t, files{
		"content/course.yaml":    "base_url: https://example.org/course/",
		lessonFile:               "---\ndraft: true\n---\nunfinished ![](a.svg) [raw](raw.html)",
		"content/ru/мой урок.md": "named",
		"content/ru/a.svg":       "<svg/>",
		"content/ru/raw.html":    "<p>raw</p>",
		"content/ru/n.ipynb": `{"nbformat": 4, "cells": [{"cell_type": "code", "source": "x", "outputs": [
			{"output_type": "display_data", "data": {"image/png": "QUJD"}}]}]}`,
		"secret.txt": "secret",
	})
	for _, c := range []struct {
		path   string
		status int
		has    string // in the body, the type or the location
	}{
		{lessonPage, 200, "unfinished"},
		{"/ru/a/index.html", 200, "unfinished"},
		{"/ru/мой%20урок/", 200, "named"},
		{"/ru/мои\u0306%20урок/", 200, "named"},
		{"/ru/a?x=1", 302, "/ru/a/?x=1"},
		{"/course/ru/a/", 302, lessonPage},
		{"/ru/a.svg", 200, "image/svg+xml"},
		{"/ru/cell-images/b5d4045c3f466fa9.png", 200, "ABCimage/png"},
		{"/ru/search/index.json", 200, "application/json"},
		{ownPath + "live.js", 200, "text/javascript"},
		{"/ru/missing/", 404, "<h1>404</h1>"},
		{"/ru/a.md", 404, "live.js"},
		{"/secret.txt", 404, "<h1>404</h1>"},
	} {
		got := a.send(a.request(a.url("") + c.path))
		if all := got.body + got.header.Get("Content-Type") + got.header.Get("Location"); got.status != c.status ||
			!strings.Contains(all, c.has) {
			t.Errorf("%s is %d, want %d with %q:\n%.300s", c.path, got.status, c.status, c.has, all)
		}
	}
	if got := a.get("/ru/raw.html").body; got != "<p>raw</p>" {
		t.Errorf("an author's own HTML file is served as %q", got)
	}
}

func TestBrowsersKeepOnlyWhatIsUnchanged(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "old", "content/ru/b.md": "[notes](a.txt)", "content/ru/a.txt": "old"})
	for _, c := range [][2]string{{lessonPage, lessonFile}, {"/ru/a.txt", "content/ru/a.txt"}} {
		path, file := c[0], c[1]
		again := a.request(a.url(path))
		again.Header.Set("If-None-Match", a.get(path).header.Get("ETag"))
		if got := a.send(again); got.status != http.StatusNotModified || got.header.Get("Cache-Control") != "no-cache" {
			t.Errorf("%s, unchanged, is %d with %v", path, got.status, got.header)
		}
		a.write(file, "newer")
		a.sees(path, "newer")
		if got := a.send(again); got.status != http.StatusOK {
			t.Errorf("%s, changed, is %d", path, got.status)
		}
	}
}

func TestForeignHostIsRefused(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "text"})
	for host, status := range map[string]int{
		"localhost:8080": 200, "LOCALHOST": 200, "course.localhost:1": 200, "[::1]:1313": 200, "127.0.0.1": 200,
		"example.org": 403, "localhost.example.org:1313": 403, "127.0.0.1.example.org": 403, "192.0.2.1:1313": 403,
	} {
		for _, path := range []string{lessonPage, ownPath + "live.js"} {
			request := a.request(a.url(path))
			request.Host = host
			if got := a.send(request).status; got != status {
				t.Errorf("%s for host %s is %d, want %d", path, host, got, status)
			}
		}
	}
}

func TestOpenServerAnswersToAddressesAndItsName(t *testing.T) {
	guarded := ownHostsOnly(http.NotFoundHandler(), &net.TCPAddr{IP: net.IPv4zero, Port: 1313}, "laptop.test")
	for host, status := range map[string]int{"192.0.2.1:1313": 404, "Laptop.test:1313": 404, "example.org:1313": 403} {
		recorder := httptest.NewRecorder()
		guarded.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil))
		if recorder.Code != status {
			t.Errorf("host %s gets %d, want %d", host, recorder.Code, status)
		}
	}
}

func TestBusyPort(t *testing.T) {
	busy, err := Listen("127.0.0.1", 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	port := busy.Addr().(*net.TCPAddr).Port
	if _, err := Listen("127.0.0.1", port, 0); err == nil {
		t.Error("a busy port with none to spare gives no error")
	}
	next, err := Listen("127.0.0.1", port, 100)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
	if got := next.Addr().(*net.TCPAddr).Port; got <= port {
		t.Errorf("after the busy port %d comes %d", port, got)
	}
}

func TestEachChangeIsAnEvent(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "old"})
	response, err := (&http.Client{Timeout: patience}).Get(a.url(ownPath + "events"))
	a.must(err)
	defer response.Body.Close()
	events := bufio.NewScanner(response.Body)
	next := func() string {
		for events.Scan() {
			if id, ok := strings.CutPrefix(events.Text(), "data: "); ok {
				return id
			}
		}
		return ""
	}
	first := next()
	a.write(lessonFile, "newer")
	if second := next(); first == "" || second == "" || second == first {
		t.Errorf("the events are %q and %q", first, second)
	}
	a.stop() // with the stream still open
}

func TestErrorsShowAndClear(t *testing.T) {
	t.Parallel()
	const lesson = "# A\n\nstill here\n\n<<plot data=a.csv x=x y=y>>\n"
	good := files{lessonFile: lesson, "content/data/a.csv": "x,y\n1,2\n2,3\n3,5\n"}
	a := preview(t, good, hasty)
	a.seesNoProblems(lessonPage)
	for _, c := range []struct {
		file, text string
		status     int
		shows      []string
	}{
		{lessonFile, lesson + "\n<b>$\\farc12$\n", 200, []string{"content/ru/a.md:7:5", `&lt;b&gt;$\farc12$`, "&lt;b&gt;$</span>^", "still here"}},
		{"content/course.yaml", "titel: A", 200, []string{"content/course.yaml:1:1", "titel: A", "still here"}},
		{"content/glossary.yaml", "a: [", 200, []string{"content/glossary.yaml:1:", "still here"}},
		{"content/data/a.csv", "x,y\n1,2\n2,three\n3,5\n", 200, []string{"content/data/a.csv:3:", "still here"}},
		{"templates/page.html", "{{if}}", 200, []string{"templates/page.html:1:", "still here"}},
		{"templates/page.html", "\n{{.Missing}}", 500, []string{"templates/page.html:2:", "live.js"}},
	} {
		a.write(c.file, c.text)
		page := a.await(lessonPage, c.status, c.shows...).body
		if strings.Index(page, overlayStart) < strings.Index(page, "</article>") {
			t.Errorf("the problems of %s are not after the article", c.file)
		}
		a.reads(c.shows[0])
		if text, ok := good[c.file]; ok {
			a.write(c.file, text)
		} else {
			a.remove(c.file)
		}
		a.seesNoProblems(lessonPage)
	}
}

func TestTerminalTellsOfEachProblemOnce(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "text", "content/ru/unopened.md": `$\farc12$`})
	a.reads("content/ru/unopened.md:1:2: error:")
	a.reads("The course has 1 error.")
	a.write("content/ru/unopened.md", "[link](nowhere.md)\n\n$\\farc12$")
	a.reads("The course has 1 error, 1 warning.")
	a.write("content/ru/unopened.md", `$\frac12$`)
	a.reads("The course has no problems.")
	if log := a.log.String(); strings.Count(log, "error:") != 1 {
		t.Errorf("the terminal repeats itself:\n%s", log)
	}
}

// faultyFS panics on a file whose name has the text in fault.
type faultyFS struct {
	fs.FS
	fault *atomic.Pointer[string]
}

func (f faultyFS) Open(name string) (fs.File, error) {
	if fault := f.fault.Load(); fault != nil && strings.HasSuffix(name, *fault) {
		panic("a fault")
	}
	return f.FS.Open(name)
}

func TestPanicStopsNothing(t *testing.T) {
	t.Parallel()
	const lesson = "<<plot data=a.csv x=x y=y>>"
	var fault atomic.Pointer[string]
	a := preview(
		t,
		files{
			lessonFile:         lesson,
			"content/ru/b.md":  "[other](a.txt)",
			"content/ru/a.csv": "x,y\n1,2\n2,3\n",
			"content/ru/a.txt": "a",
		},
		func(s *Server) { s.fsys = faultyFS{s.fsys, &fault} },
	)

	fault.Store(new("a.txt"))
	a.await("/ru/a.txt", http.StatusInternalServerError, "urok failed here: a fault (server_test.go:")
	for _, file := range []string{"content/ru", "a.md", "a.csv"} {
		fault.Store(&file)
		a.write(lessonFile, lesson+"\n\nduring "+file)
		a.sees(lessonPage, "urok failed here: a fault")
		a.sees("/ru/b/", "other")
		fault.Store(nil)
		a.write(lessonFile, lesson+"\n\nafter "+file)
		a.sees(lessonPage, "after "+file)
		a.seesNoProblems(lessonPage)
	}
}

func TestOnlyNewFormulasAreTypeset(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, files{lessonFile: "$a$ $b$", "content/ru/b.md": "$c$ $d$ $e$"})
	a.engine = tex.NewEngine("")
	t.Cleanup(a.engine.Close)
	a.start(hasty)
	a.reads("The course has no problems.")
	if got := a.engine.Stats(); got != (tex.Stats{Typeset: 5}) {
		t.Errorf("before any page is asked for: %+v", got)
	}
	a.write(lessonFile, "$a$ $f$ edited")
	a.sees(lessonPage, "edited")
	a.sees("/ru/b/")
	if got := a.engine.Stats().Typeset; got != 6 {
		t.Errorf("after one new formula, KaTeX has run %d times", got)
	}
}

func TestNothingIsWrittenIntoTheCourse(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "$x$\n\n<<map s=7 f=3>>"})
	a.sees("/figures/ru/a/map-1.svg", "<svg")
	a.reads("The course has no problems.")
	a.stop()
	var names []string
	a.must(fs.WalkDir(os.DirFS(a.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	if got := strings.Join(names, " "); got != ". content content/ru "+lessonFile {
		t.Errorf("the course's folder holds %s", got)
	}
}
