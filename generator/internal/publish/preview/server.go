// Package preview serves a course from memory, and keeps the browser in step with its files.
//
//	watcher or poller → settle → site.Builder.Load → revision → server-sent event → the page fetches itself
//
// A change costs only the whole-course steps. A page is made when a browser asks for it, and the other
// formulas are typeset in the background. So are models solved: a lesson that waits for one is shown without its
// numbers, and the end of the solving counts as a change.
package preview

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

// Options are the choices of one preview.
type Options struct {
	Poll bool      // look at the files from time to time, rather than wait for events
	Host string    // a name that the server answers to, besides localhost
	Log  io.Writer // gets the course's problems
}

// Server is the preview of one course.
type Server struct {
	dir     string // absolute, with no symbolic link in it
	fsys    fs.FS
	builder *site.Builder
	options Options
	delays  delays
	log     *terminal
	models  *cache.Background

	mu       sync.Mutex
	revision *revision
	pending  chan struct{} // open from a change on disk until its revision is out
}

// revision is the course as it was read at one moment.
type revision struct {
	id       string
	site     *site.Site     // nil if no load has ever finished
	problems []diag.Problem // why the site is older than the files
	media    string         // changes with any file that a page may embed
	renames  renames
	// ctx ends when the next revision is out.
	ctx    context.Context
	cancel context.CancelFunc
}

// New returns the preview of the course in root.
func New(root *os.Root, engine *tex.Engine, options Options) (*Server, error) {
	dir, err := filepath.Abs(root.Name())
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	return &Server{
		dir: dir, fsys: root.FS(), builder: site.NewBuilder(engine), options: options,
		delays: defaultDelays, log: newTerminal(options.Log), pending: make(chan struct{}),
	}, nil
}

// Serve follows the course and answers on listener, until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:           ownHostsOnly(s.routes(), listener.Addr(), s.options.Host),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
	}
	group.Go(func() error {
		s.follow(ctx)
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		return server.Close()
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}

// load reads the course. Should urok itself fail at that, the last site stays, under the error.
func (s *Server) load(ctx context.Context, files *fileScan) (rev *revision) {
	rev = &revision{id: rand.Text(), media: files.media()}
	if s.revision != nil {
		rev.site, rev.renames = s.revision.site, s.revision.renames
	}
	defer diag.Catch(contentDir, func(p diag.Problem) { rev.problems = append(rev.problems, p) })
	ctx, round := s.models.Begin(ctx, s.delays.model)
	before := rev.site
	rev.site = s.builder.Load(ctx, s.fsys, site.Options{Drafts: true, MarkWithheld: true})
	if ctx.Err() == nil {
		round.End(!diag.HasErrors(rev.site.Problems()))
	}
	if before != nil {
		rev.renames = rev.renames.after(before.Course, rev.site.Course)
	}
	return rev
}

// holdRequests makes requests wait for the next revision, so that none that follows a save gets the old page.
func (s *Server) holdRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = make(chan struct{})
}

func (s *Server) publish(ctx context.Context, rev *revision) {
	rev.ctx, rev.cancel = context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.revision != nil {
		s.revision.cancel()
	}
	s.revision = rev
	close(s.pending)
}

// current returns the revision that has every change noticed so far.
func (s *Server) current(ctx context.Context) (*revision, error) {
	s.mu.Lock()
	pending := s.pending
	s.mu.Unlock()
	select {
	case <-pending:
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.revision, ctx.Err()
}
