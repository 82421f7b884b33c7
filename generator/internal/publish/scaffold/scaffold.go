// Package scaffold starts a new course: the files under course/, copied as they are.
package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/portable"
)

//go:embed all:course
var files embed.FS

//go:embed pages.yml
var workflow string

const workflowPath = ".github/workflows/pages.yml"

// repositoryName is how GitHub names a repository. It also keeps the name plain text in the workflow.
var repositoryName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9-]*/[\w.-]+$`)

// ErrRepositoryName is for a repository that is not named as OWNER/NAME.
var ErrRepositoryName = errors.New("name the GitHub repository that holds urok's source as OWNER/NAME")

// Create writes the course into dir, which may exist and hold other files. It writes all of the course or nothing,
// and fails with fs.ErrExist where something is in the way. A .gitignore that is there gains the course's lines.
// If urokRepository is not "", the course gets a GitHub workflow that compiles urok from there.
func Create(dir, urokRepository string) error {
	if urokRepository != "" && !repositoryName.MatchString(urokRepository) {
		return ErrRepositoryName
	}
	// Sample lessons must not get among someone's own, even where no names clash.
	content := filepath.Join(dir, "content")
	if _, err := os.Lstat(content); err == nil {
		return fmt.Errorf("cannot create %s: %w", content, fs.ErrExist)
	}
	course, err := fs.Sub(files, "course")
	if err != nil {
		return err
	}
	extra := map[string]string{}
	if urokRepository != "" {
		extra[workflowPath] = strings.Replace(workflow, "OWNER/NAME", urokRepository, 1)
	}
	return copyAll(dir, course, extra)
}

// copyAll is like os.CopyFS, but also writes the extra files, and removes what it has made if it cannot finish.
func copyAll(dir string, from fs.FS, extra map[string]string) error {
	var made createdPaths
	addLines := func() error { return nil }
	err := fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err != nil {
			return err
		} else if entry.IsDir() {
			return made.folder(target)
		}
		data, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		if info, err := os.Lstat(target); err == nil && name == ".gitignore" && portable.IsFile(info.Mode()) {
			addLines = func() error { return ignore(target, string(data)) } // last, as it cannot be undone
			return nil
		}
		return made.file(target, data)
	})
	for name, text := range extra {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err == nil {
			err = cmp.Or(made.folder(filepath.Dir(target)), made.file(target, []byte(text)))
		}
	}
	if err == nil {
		err = addLines()
	}
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot create %s: %w", cause.Path, cause.Err)
	}
	for _, path := range slices.Backward(made) {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// ignore appends to a .gitignore those of the patterns that it lacks, with the line ends that it has.
func ignore(path, patterns string) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, newline := string(raw), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	bare := func(line string) string { return strings.Trim(line, "\ufeff/ \r\n") }
	lines, added := strings.Split(text, "\n"), ""
	for pattern := range strings.FieldsSeq(patterns) {
		if !slices.ContainsFunc(lines, func(line string) bool { return bare(line) == bare(pattern) }) {
			added += pattern + newline
		}
	}
	if added == "" {
		return nil
	}
	if lines[len(lines)-1] != "" {
		added = newline + added
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(added)
	return errors.Join(err, file.Close())
}

// createdPaths lists the files and folders that its methods have made, in that order.
type createdPaths []string

func (c *createdPaths) folder(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	if parent := filepath.Dir(path); parent != path {
		if err := c.folder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *createdPaths) file(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
