package preview

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// coarsestTime is the step of modification times on FAT and some network mounts.
const coarsestTime = 2 * time.Second

// watcher tells when a course's files may have changed. Its methods are for one goroutine.
type watcher struct {
	changed chan struct{}

	root     string
	interval time.Duration
	log      *terminal
	last     atomic.Pointer[fileScan]
	events   *fsnotify.Watcher // nil when polling
	polling  bool
	closed   chan struct{}
	running  sync.WaitGroup
}

func newWatcher(root string, interval time.Duration, log *terminal) *watcher {
	return &watcher{changed: make(chan struct{}, 1), root: root, interval: interval, log: log, closed: make(chan struct{})}
}

// scan returns the files as they are. Any later change to them will be signalled.
func (w *watcher) scan() *fileScan {
	files := scanCourse(w.root)
	before := w.last.Swap(files)
	if w.polling || w.events != nil && files.sameFolders(before) && len(w.events.WatchList()) == len(files.folders) {
		return files
	}
	if err := w.watch(files); err != nil {
		w.log.say("Cannot watch the course's files (%v); polling instead.", err)
		w.stopWatching()
		w.startPolling()
	} else if !files.equal(scanCourse(w.root)) {
		w.signal() // something changed while nothing watched
	}
	return files
}

// watch starts afresh, since a watch stays with a folder that is moved, but goes on using its old name.
// It watches folders only: a watch on a file ends with the first save by rename.
func (w *watcher) watch(files *fileScan) error {
	w.stopWatching()
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	w.events = events
	w.running.Go(func() { w.listen(events) })
	for dir := range files.folders {
		if err := events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

func (w *watcher) listen(events *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-events.Events:
			if !open {
				return
			}
			if w.matters(event) {
				w.signal()
			}
		case _, open := <-events.Errors:
			if !open {
				return
			}
			w.signal() // events were lost, and the next scan finds what they were about
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	files := w.last.Load()
	if !files.concerns(event.Name) {
		return false
	}
	if event.Op != fsnotify.Chmod {
		return true
	}
	// Indexers and backups send these all the time, but one may also make a file readable.
	info, _ := os.Lstat(event.Name)
	return !unchanged(info, files.files[event.Name])
}

func (w *watcher) startPolling() {
	w.polling = true
	w.running.Go(func() {
		ticks := time.NewTicker(w.interval)
		defer ticks.Stop()
		var again <-chan time.Time
		for {
			select {
			case <-ticks.C:
				if last := w.last.Load(); last != nil && !last.equal(scanCourse(w.root)) {
					w.signal()
					again = time.After(coarsestTime)
				}
			case <-again: // a second save may have left both size and time as they were
				w.signal()
			case <-w.closed:
				return
			}
		}
	})
}

func (w *watcher) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// changesWithin waits for a change. It is false once ctx has ended.
func (w *watcher) changesWithin(ctx context.Context, wait time.Duration) bool {
	select {
	case <-w.changed:
		return ctx.Err() == nil
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return false
}

func (w *watcher) stopWatching() {
	if w.events != nil {
		w.events.Close()
		w.events = nil
	}
}

func (w *watcher) close() {
	w.stopWatching()
	close(w.closed)
	w.running.Wait()
}
