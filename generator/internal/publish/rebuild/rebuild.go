// Package rebuild repeats a build whose inputs have not changed, without compiling anything.
//
// A [Recorder] notes every query that a build makes of the course's files and of the clock, and every file that it
// writes. [Find] asks the same queries again. If all answers are the same, so is the site, and its files are already
// in the output folder or come from the cache. One different answer means a whole build, so no page can be stale.
package rebuild

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/clock"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/publish/output"
)

// maxCachedBytes bounds how much of a site is cached. A larger one is repeated only in a folder that still holds it.
const maxCachedBytes = 64 << 20

// OpenStore opens the cache of builds under dir. Sites are large and quick to make, so among the formulas and the
// solved models they would soon push out what is slow to make.
func OpenStore(dir string) *cache.Cache { return cache.OpenApart(dir, "sites", 2*maxCachedBytes) }

// Files are those of one output folder: the hash of each one's content, which is also its key in the cache.
type Files map[string]cache.Key

// Build is a finished build.
type Build struct {
	Site, Figures Files
	// Problems and Summary are what it printed, and Counts and KeptBack what it said of the course.
	Problems, Summary, Counts, KeptBack string
}

// record is a build as the cache keeps it.
type record struct {
	Build
	Inputs inputs
	Clock  clock.Answers
}

func (r *record) holds(fsys fs.FS) bool { return r.Clock.Hold() && r.Inputs.hold(fsys) }

// Find returns the build that was saved under a key, if the course would still give the same, or else nil.
func Find(store *cache.Cache, key cache.Key, course fs.FS) *Build {
	var r record
	encoded, found := store.Get(key)
	if !found || gob.NewDecoder(strings.NewReader(encoded)).Decode(&r) != nil || !r.holds(course) {
		return nil
	}
	return &r.Build
}

// Restore makes dir hold the files. It fails with [fs.ErrNotExist] if one is neither there nor in the cache.
// dir has passed output.Check or output.CheckApart.
func (files Files) Restore(ctx context.Context, store *cache.Cache, dir string) (output.Summary, error) {
	names := slices.Sorted(maps.Keys(files))
	cached := func(name string) (io.ReadCloser, error) {
		content, found := store.Get(files[name])
		if !found {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(content)), nil
	}
	if err := output.CheckFiles(dir, names, cached); err != nil {
		return output.Summary{}, err
	}
	return output.Build(ctx, dir, names, func(folder *output.Folder, name string) error {
		if store.Has(files[name]) {
			return folder.Write(name, func() (io.ReadCloser, error) { return cached(name) })
		}
		if HashOf(filepath.Join(dir, filepath.FromSlash(name))) != files[name] {
			return fs.ErrNotExist
		}
		return nil
	})
}

// HashOf is the hash of the ordinary file at a path, or zero.
func HashOf(path string) cache.Key {
	hash := sha256.New()
	info, err := os.Lstat(path)
	if err != nil || !portable.IsFile(info.Mode()) ||
		copyFrom(hash, func() (io.ReadCloser, error) { return os.Open(path) }) != nil {
		return cache.Key{}
	}
	return cache.Key(hash.Sum(nil))
}

// A Recorder notes what one build reads and writes. It is safe for concurrent use.
type Recorder struct {
	store       *cache.Cache
	course      watchedFS
	cachedBytes atomic.Int64

	mu      sync.Mutex
	folders map[string]Files
}

// NewRecorder returns a recorder, and the course's files as the build must read them.
func NewRecorder(store *cache.Cache, course fs.FS) (*Recorder, fs.FS) {
	r := &Recorder{store: store, course: watchedFS{fsys: course, seen: inputs{}}, folders: map[string]Files{}}
	return r, &r.course
}

// Wrote notes a file that the build has written into dir.
func (r *Recorder) Wrote(dir, name string, open output.Content) error {
	hash, content := sha256.New(), &boundedBuffer{used: &r.cachedBytes}
	if err := copyFrom(io.MultiWriter(hash, content), open); err != nil {
		return err
	}
	key := cache.Key(hash.Sum(nil))
	if !content.cut && !r.store.Has(key) {
		r.store.Put(key, content.kept.String())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.folders[dir] == nil {
		r.folders[dir] = Files{}
	}
	r.folders[dir][name] = key
	return nil
}

// Written returns the files that the build, which has ended, wrote into dir.
func (r *Recorder) Written(dir string) Files { return r.folders[dir] }

// Save keeps a build under a key, unless an input changed while it ran.
func (r *Recorder) Save(key cache.Key, b Build) {
	saved := record{b, r.course.inputs(), clock.Given()}
	var encoded bytes.Buffer
	if saved.holds(r.course.fsys) && gob.NewEncoder(&encoded).Encode(saved) == nil {
		r.store.Put(key, encoded.String())
	}
}

// boundedBuffer keeps what is written to it, until all that share its count have taken maxCachedBytes.
type boundedBuffer struct {
	used *atomic.Int64
	kept strings.Builder
	cut  bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.cut = b.used.Add(int64(len(p))) > maxCachedBytes; !b.cut {
		b.kept.Write(p)
	}
	return len(p), nil
}
