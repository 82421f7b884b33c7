package preview

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/tex"
)

// patience is only ever spent by a test that fails.
const patience = time.Minute

// sharedEngine spares each test the start of KaTeX.
var sharedEngine = tex.NewEngine("")

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	defer sharedEngine.Close()
	m.Run()
}

// files are a course's, by their path in its folder.
type files map[string]string

// author edits a course, and reads its preview.
type author struct {
	testing.TB
	dir, addr string
	engine    *tex.Engine
	log       syncedText
	stop      func()
}

type syncedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *syncedText) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *syncedText) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func newAuthor(t testing.TB, course files) *author {
	a := &author{TB: t, dir: t.TempDir(), addr: "127.0.0.1:0", engine: sharedEngine}
	for name, text := range course {
		a.write(name, text)
	}
	return a
}

// preview returns once the course has been read, so that every later edit must be noticed.
func preview(t testing.TB, course files, settings ...func(*Server)) *author {
	a := newAuthor(t, course)
	a.start(settings...)
	a.get("/")
	return a
}

func polling(s *Server) { s.options.Poll, s.delays.poll = true, 10*time.Millisecond }

func hasty(s *Server) { s.delays.grace, s.delays.idle = 10*time.Millisecond, 0 }

// start takes the same address again after a stop.
func (a *author) start(settings ...func(*Server)) {
	a.Helper()
	root, err := os.OpenRoot(a.dir)
	a.must(err)
	server, err := New(root, a.engine, Options{Log: &a.log})
	a.must(err)
	for _, set := range settings {
		set(server)
	}
	listener, err := net.Listen("tcp", a.addr)
	a.must(err)
	a.addr = listener.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener) }()
	a.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			a.Errorf("the server ended with %v", err)
		}
		root.Close()
	})
	a.Cleanup(a.stop)
}

func (a *author) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

// path makes the folder of a course's file, and returns the file's full name.
func (a *author) path(name string) string {
	name = filepath.Join(a.dir, name)
	a.must(os.MkdirAll(filepath.Dir(name), 0o755))
	return name
}

func (a *author) write(name, text string) { a.must(os.WriteFile(a.path(name), []byte(text), 0o644)) }
func (a *author) move(from, to string)    { a.must(os.Rename(a.path(from), a.path(to))) }
func (a *author) remove(name string)      { a.must(os.RemoveAll(filepath.Join(a.dir, name))) }

func (a *author) link(name, target string) {
	if err := os.Symlink(filepath.FromSlash(target), a.path(name)); err != nil {
		a.Skipf("this test needs symbolic links: %v", err)
	}
}

func (a *author) url(path string) string {
	return (&url.URL{Scheme: "http", Host: a.addr, Path: path}).String()
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (a *author) request(url string) *http.Request {
	request, err := http.NewRequestWithContext(a.Context(), http.MethodGet, url, nil)
	a.must(err)
	return request
}

// send follows no redirect.
func (a *author) send(request *http.Request) answer {
	a.Helper()
	response, err := http.DefaultTransport.RoundTrip(request)
	a.must(err)
	defer response.Body.Close()
	var body strings.Builder
	body.Grow(int(max(response.ContentLength, 0)))
	_, err = io.Copy(&body, response.Body)
	a.must(err)
	return answer{response.StatusCode, response.Header, body.String()}
}

func (a *author) get(path string) answer {
	a.Helper()
	return a.send(a.request(a.url(path)))
}

// eventually waits until fault has nothing to say.
func (a *author) eventually(fault func() string) {
	a.Helper()
	deadline := time.Now().Add(patience)
	for said := fault(); said != ""; said = fault() {
		if time.Now().After(deadline) {
			a.Fatalf("%.4000s\nThe terminal shows:\n%s", said, a.log.String())
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// await waits for a page with a status and all of the texts.
func (a *author) await(path string, status int, texts ...string) (got answer) {
	a.Helper()
	a.eventually(func() string {
		got = a.get(path)
		for _, text := range texts {
			if !strings.Contains(got.body, text) {
				return path + " lacks " + text + ":\n" + got.body[max(0, len(got.body)-3000):]
			}
		}
		if got.status != status {
			return path + " is " + http.StatusText(got.status)
		}
		return ""
	})
	return got
}

func (a *author) sees(path string, texts ...string) answer {
	a.Helper()
	return a.await(path, http.StatusOK, texts...)
}

const overlayStart = `<aside id="urok:problems"`

func (a *author) seesNoProblems(path string) {
	a.Helper()
	a.eventually(func() string {
		if _, overlay, found := strings.Cut(a.sees(path).body, overlayStart); found {
			return path + " still has problems: " + overlay
		}
		return ""
	})
}

func (a *author) reads(text string) {
	a.Helper()
	a.eventually(func() string {
		if !strings.Contains(a.log.String(), text) {
			return "the terminal lacks " + text
		}
		return ""
	})
}
