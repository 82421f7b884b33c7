// Package git reads the earlier versions of a file, and replaces a remote branch, with the user's git program.
// It never writes to the user's own repository.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	// stagedBlob and committedBlob capture the id of a file's content, in "git ls-files --stage" and "git log --raw".
	stagedBlob    = regexp.MustCompile(`(?m)^100\d{3} ([0-9a-f]+) `)
	committedBlob = regexp.MustCompile(`(?m)^:\d{6} 100\d{3} [0-9a-f]+ ([0-9a-f]+) `)
)

// Versions yields each content that a file has had, once: the staged one, then the committed ones from the newest.
// It follows renames that are committed. paths are the file's own, from dir, and any that it may have had.
// An error ends the sequence.
func Versions(ctx context.Context, dir string, paths ...string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		seen := map[string]bool{}
		for _, path := range paths {
			ids, err := blobsOf(ctx, dir, path)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, id := range ids {
				if seen[id] {
					continue
				}
				seen[id] = true
				content, err := run(ctx, dir, "cat-file", "blob", id)
				if !yield(content, err) || err != nil {
					return
				}
			}
		}
	}
}

func blobsOf(ctx context.Context, dir, path string) (ids []string, err error) {
	staged, err := run(ctx, dir, "ls-files", "--stage", "--", path)
	if err != nil {
		return nil, err
	}
	// --ignore-missing lets a repository have no commit yet, and -m shows what a merge made of the file.
	committed, err := run(ctx, dir, "log", "--follow", "-m", "--root", "--raw", "--no-abbrev", "--no-color",
		"--no-show-signature", "--format=", "--ignore-missing", "HEAD", "--", path)
	if err != nil {
		return nil, err
	}
	for _, m := range append(stagedBlob.FindAllSubmatch(staged, -1), committedBlob.FindAllSubmatch(committed, -1)...) {
		ids = append(ids, string(m[1]))
	}
	return ids, nil
}

func run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return runWith(ctx, dir, os.Environ(), args...)
}

func runWith(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	// A course may come from anywhere, with a configuration that names a program as the file monitor.
	command := exec.CommandContext(ctx, "git",
		append([]string{"--literal-pathspecs", "-c", "core.fsmonitor=false"}, args...)...)
	command.Dir, command.Env = dir, append(slices.Clip(env), "LC_ALL=C")
	command.WaitDelay = time.Second // ssh may outlive an interrupted git, with its pipes
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("git is not installed")
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrWaitDelay):
		return out, nil
	case !failed:
		return out, err
	case bytes.HasPrefix(exit.Stderr, []byte("fatal: not a git repository")):
		return nil, errors.New("the course is not in a git repository")
	}
	return nil, fmt.Errorf("git failed: %s", strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
}
