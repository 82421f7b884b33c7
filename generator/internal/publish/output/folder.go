// Package output writes generated files so that nothing is ever half written, and nothing that urok did
// not write is ever replaced or removed.
//
// A manifest in the output folder lists urok's files. [Build] adds a build's paths to it before any is
// written, and takes the stale ones off only after they are gone. So whenever a build
// is killed, the next one knows every file that it left.
package output

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Summary counts what a build did to its folder.
type Summary struct {
	Written, Removed int
}

// Folder is an output folder during one build. No path or symlink leads out of it.
type Folder struct {
	dir   string
	root  *os.Root
	paths []string // of this build, sorted
	stale []string // of earlier builds only

	written atomic.Int64
	removed int
}

// Build makes dir hold the given slash-separated paths, which have passed [CheckFiles]. It calls write for each,
// on all cores.
func Build(ctx context.Context, dir string, paths []string, write func(f *Folder, path string) error) (Summary, error) {
	f, err := begin(dir, paths)
	if err != nil {
		return Summary{}, err
	}
	defer f.root.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range paths {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return write(f, path)
		})
	}
	if err := group.Wait(); err != nil {
		return Summary{}, err
	}
	return f.commit()
}

func begin(dir string, paths []string) (*Folder, error) {
	for _, path := range paths {
		if !isOutputPath(path) {
			return nil, fmt.Errorf("cannot write %q into %s: the name is reserved or leads out of the folder", path, dir)
		}
	}
	dir = filepath.Clean(dir)
	root, err := createRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, root: root, paths: sortedSet(paths)}
	if err := f.prepare(); err != nil {
		root.Close()
		return nil, err
	}
	return f, nil
}

func (f *Folder) prepare() error {
	earlier, err := readManifest(f.root)
	if err != nil {
		return cannot("read", f.name(manifestName), err)
	}
	removeTemporaries(f.root, 0) // first, in case they are what fills the disk
	if err := f.saveManifest(sortedSet(slices.Concat(earlier, f.paths))); err != nil {
		return err
	}
	var obstacles []string
	layout := newLayout(f.paths)
	for _, path := range earlier {
		switch {
		case f.lists(path):
		case layout.clashesWith(path):
			obstacles = append(obstacles, path)
		default:
			f.stale = append(f.stale, path)
		}
	}
	return f.prune(obstacles)
}

// Write gives a file a content, unless it has that already. It is safe for concurrent use.
func (f *Folder) Write(path string, content Content) error {
	if !f.lists(path) {
		return fmt.Errorf("cannot write %s: it is not among the build's paths", f.name(path))
	}
	changed, err := file{root: f.root, path: path, content: content}.update()
	if err != nil {
		return cannot("write", f.name(path), err)
	}
	if changed {
		f.written.Add(1)
	}
	return nil
}

// commit ends a build whose files are all written. It removes those of earlier builds that this one
// lacks, and the folders that this empties.
func (f *Folder) commit() (Summary, error) {
	err := f.prune(f.stale)
	if err == nil {
		err = f.saveManifest(f.paths)
	}
	return Summary{Written: int(f.written.Load()), Removed: f.removed}, err
}

func (f *Folder) saveManifest(paths []string) error {
	manifest := file{root: f.root, path: manifestName, content: ContentOf(encodeManifest(paths)), durable: true}
	if _, err := manifest.update(); err != nil {
		return cannot("write", f.name(manifestName), err)
	}
	return nil
}

func (f *Folder) lists(path string) bool {
	_, found := slices.BinarySearch(f.paths, path)
	return found
}

// name is how messages call a path.
func (f *Folder) name(path string) string { return filepath.Join(f.dir, filepath.FromSlash(path)) }

// Content opens what a file should hold. It may be called more than once.
type Content func() (io.ReadCloser, error)

// ContentOf is the content of a file that is in memory.
func ContentOf(data []byte) Content {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func sortedSet(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }
