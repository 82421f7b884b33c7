package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/tex"
)

// What must hold of any lesson is tested on the repository's course. Exact numbers and words are tested on
// the sample in testdata, so that editing a lesson breaks no test.
var (
	course = sync.OnceValues(func() (*site.Site, error) { return build("../..", "course") })
	sample = sync.OnceValues(func() (*site.Site, error) { return build("testdata", "sample") })

	hostRoot string
)

func TestMain(m *testing.M) {
	var err error
	if hostRoot, err = os.MkdirTemp("", "urok-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(hostRoot)
	defer browsertest.Stop()
	m.Run()
}

func build(dir, name string) (*site.Site, error) {
	engine := tex.NewEngine("")
	defer engine.Close()
	s := site.NewBuilder(engine).Load(context.Background(), os.DirFS(dir), site.Options{BaseURL: "/" + name + "/"})
	problems, err := s.Check(context.Background(), nil)
	if err != nil {
		return nil, err
	}
	if diag.HasErrors(problems) {
		return nil, fmt.Errorf("%s does not build:\n%s", name, diag.Report(problems))
	}
	_, err = s.Write(context.Background(), filepath.Join(hostRoot, name))
	return s, err
}

// reader is a tab on one of the sites.
type reader struct {
	*browsertest.Tab
	t    *testing.T
	site *site.Site
	base string
}

func readCourse(t *testing.T) *reader {
	t.Helper()
	if testing.Short() {
		t.Skip("the whole course takes seconds to typeset")
	}
	return newReader(t, course, "course")
}

func readSample(t *testing.T) *reader {
	t.Helper()
	return newReader(t, sample, "sample")
}

func newReader(t *testing.T, built func() (*site.Site, error), name string) *reader {
	t.Helper()
	t.Parallel()
	browsertest.Require(t)
	s, err := built()
	if err != nil {
		t.Fatal(err)
	}
	// Each test gets an origin where nothing is stored. Its server stays open, lest a later test get the same port.
	host := httptest.NewServer(http.FileServer(http.Dir(hostRoot)))
	r := &reader{browsertest.NewTab(t), t, s, host.URL + "/" + name + "/"}
	r.prefer("light")
	return r
}

// visit opens a path of the site.
func (r *reader) visit(path string) {
	r.t.Helper()
	r.Open(r.base + path)
}

// arrivesAt waits for the page at a path of the site, which may end in a fragment.
func (r *reader) arrivesAt(path string) {
	r.t.Helper()
	r.Wait(`decodeURI(location.href) === %s && document.readyState === "complete"`, r.base+path)
}

// prefer sets the system's colour scheme. It also asks for no smooth scrolling, under which a click could miss.
func (r *reader) prefer(scheme string) {
	r.t.Helper()
	browsertest.Call(r.Tab, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}})
}

const phoneWidth = 390

func (r *reader) usePhone() {
	r.t.Helper()
	r.Do(chromedp.EmulateViewport(phoneWidth, 800, chromedp.EmulateTouch))
}

func (r *reader) click(selector string) {
	r.t.Helper()
	r.Do(chromedp.Click(chromedp.CSS(selector)))
}

// reach brings the first match of a selector to the middle of the window, and returns its centre.
func (r *reader) reach(selector string) browsertest.Point {
	r.t.Helper()
	r.Exec(`document.querySelector(%s).scrollIntoView({ block: "center" }); new Promise(requestAnimationFrame)`, selector)
	return r.centre(selector)
}

// centre is that of the first piece of the first match of a selector.
func (r *reader) centre(selector string) browsertest.Point {
	r.t.Helper()
	return browsertest.Eval[browsertest.Point](
		r.Tab,
		`(({ x, y, width, height }) => ({ X: x + width / 2, Y: y + height / 2 }))
		(document.querySelector(%s).getClientRects()[0])`,
		selector,
	)
}

// press focuses an element and presses keys.
func (r *reader) press(selector, keys string) {
	r.t.Helper()
	r.Do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// shows waits until the first match of a selector has a text.
func (r *reader) shows(selector, text string) {
	r.t.Helper()
	r.Wait(`document.querySelector(%s).textContent === %s`, selector, text)
}

// visible counts the matches of a selector that are drawn.
func (r *reader) visible(selector string) int {
	r.t.Helper()
	return browsertest.Eval[int](r.Tab,
		`[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility({ visibilityProperty: true })).length`, selector)
}

// expectNone fails the test with each complaint in the list that a script returns.
func (r *reader) expectNone(page, script string) {
	r.t.Helper()
	for _, complaint := range browsertest.Eval[[]string](r.Tab, script) {
		r.t.Errorf("%s: %s", page, complaint)
	}
}
