package preview

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex"
)

// delays are the preview's waiting times. Tests change them.
type delays struct {
	quiet    time.Duration // with no event, after which a save counts as done
	grace    time.Duration // for an emptied or missing file to be written
	patience time.Duration // after which files that keep changing are read as they are
	poll     time.Duration
	model    time.Duration // that a load waits for its models, so that a quick one shows no placeholder
	idle     time.Duration // after a change, before background work may take cores from the open pages
}

var defaultDelays = delays{
	quiet: 5 * time.Millisecond, grace: 400 * time.Millisecond, patience: time.Second,
	poll: 200 * time.Millisecond, model: 200 * time.Millisecond, idle: 150 * time.Millisecond,
}

// mayWatch is false on Windows, where a watch holds its folder open, so that no folder above it can be renamed.
func mayWatch(goos string) bool { return goos != "windows" }

// follow publishes a revision at the start and after each change, until ctx ends.
func (s *Server) follow(ctx context.Context) {
	w := newWatcher(s.dir, s.delays.poll, s.log)
	defer w.close()
	if s.options.Poll || !mayWatch(runtime.GOOS) {
		w.startPolling()
	}
	s.models = cache.NewBackground(ctx, w.signal)
	defer s.models.Wait()
	var background sync.WaitGroup
	defer background.Wait()

	files := w.scan()
	rev := s.loadUnlessChanged(ctx, files)
	if rev == nil {
		rev, files = s.loadSettled(ctx, w, files)
	}
	for idle := time.Duration(0); ; idle = s.delays.idle {
		s.publish(ctx, rev)
		published := rev
		background.Go(func() { s.check(published, idle) })
		select {
		case <-w.changed:
		case <-ctx.Done():
			return
		}
		s.holdRequests()
		rev, files = s.loadSettled(ctx, w, files)
	}
}

// loadSettled reads the course at a moment when nothing is writing to it.
func (s *Server) loadSettled(ctx context.Context, w *watcher, before *fileScan) (*revision, *fileScan) {
	patient, cancel := context.WithTimeout(ctx, s.delays.patience)
	defer cancel()
	for {
		if w.changesWithin(patient, s.delays.quiet) {
			continue
		}
		files := w.scan()
		if files.halfWritten(before) && w.changesWithin(patient, s.delays.grace) {
			continue
		}
		rev := s.loadUnlessChanged(ctx, files)
		if rev != nil && (patient.Err() != nil || files.equal(scanCourse(s.dir))) {
			return rev, files
		}
	}
}

// loadUnlessChanged gives up a slow load, such as of a large simulation, once its files are out of date.
// It then returns nil. The lessons that were finished are kept for the next load.
func (s *Server) loadUnlessChanged(ctx context.Context, files *fileScan) *revision {
	loading, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		for ticks := time.Tick(s.delays.poll); ; {
			select {
			case <-loading.Done():
				return
			case <-ticks:
				if !files.equal(scanCourse(s.dir)) {
					cancel()
				}
			}
		}
	})
	rev := s.load(loading, files)
	if loading.Err() != nil && ctx.Err() == nil {
		return nil
	}
	return rev
}

// check typesets what no page has asked for, and tells the terminal of the revision's problems.
func (s *Server) check(rev *revision, after time.Duration) {
	select {
	case <-time.After(after):
	case <-rev.ctx.Done():
		return
	}
	defer diag.Catch(contentDir, func(p diag.Problem) { s.log.add([]diag.Problem{p}) })
	s.log.add(rev.problems)
	if rev.site == nil {
		return
	}
	s.log.add(rev.site.Problems())
	var waiting []string
	for _, t := range rev.site.Course.Texts {
		if t.Pending {
			waiting = append(waiting, t.Source.Path)
		}
	}
	s.log.solving(waiting)
	if _, err := rev.site.Renderer.Check(rev.ctx, tex.Background, nil); err != nil {
		return
	}
	if len(waiting) > 0 {
		return // the problems are not all known yet
	}
	if problems, err := rev.site.Check(rev.ctx, nil); err == nil && rev.ctx.Err() == nil {
		s.log.replace(slices.Concat(rev.problems, problems))
	}
}
