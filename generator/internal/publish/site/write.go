package site

import (
	"bytes"
	"context"
	"errors"
	"html"
	"io"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/theme"
	"urok/generator/internal/tex"
)

// Check returns every problem that a build would meet. progress is as for render.Renderer.Check.
func (s *Site) Check(ctx context.Context, progress func(done, total int)) ([]diag.Problem, error) {
	problems, err := s.Renderer.Check(ctx, tex.Urgent, progress)
	if err != nil {
		return nil, err
	}
	problems = slices.Concat(problems, s.Problems(), s.Course.TranslationNotes(ctx))
	// A course's own template may fail on any page, and that must be known before one is written.
	for name, f := range s.files {
		if !s.Theme.OwnTemplates || path.Ext(name) != ".html" || f.Open != nil {
			continue
		}
		_, err := f.Bytes(ctx)
		if failure, ok := errors.AsType[*theme.Error](err); ok {
			problems = append(problems, failure.Problem)
		} else if err != nil {
			return nil, err
		}
	}
	return diag.Sorted(problems), nil
}

// CheckWrite refuses a dir in which Write would replace an author's file.
func (s *Site) CheckWrite(ctx context.Context, dir string) error {
	return checkWrite(ctx, dir, "", s.files)
}

// CheckWriteFigures is CheckWrite for WriteFigures.
func (s *Site) CheckWriteFigures(ctx context.Context, dir string) error {
	return checkWrite(ctx, dir, address.Figures+"/", s.figures)
}

func checkWrite(ctx context.Context, dir, prefix string, files map[string]*File) error {
	return output.CheckFiles(dir, namesUnder(prefix, files), func(name string) (io.ReadCloser, error) {
		content, err := files[prefix+name].Bytes(ctx)
		return io.NopCloser(bytes.NewReader(content)), err
	})
}

func namesUnder(prefix string, files map[string]*File) []string {
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, prefix)
	}
	return names
}

// Write makes dir hold the site. dir has passed output.Check and CheckWrite.
func (s *Site) Write(ctx context.Context, dir string) (output.Summary, error) {
	return s.write(ctx, dir, "", s.files)
}

// WriteFigures makes dir hold each figure's SVG and CSV. dir has passed output.CheckApart and CheckWriteFigures.
func (s *Site) WriteFigures(ctx context.Context, dir string) (output.Summary, error) {
	return s.write(ctx, dir, address.Figures+"/", s.figures)
}

func (s *Site) write(ctx context.Context, dir, prefix string, files map[string]*File) (output.Summary, error) {
	names := namesUnder(prefix, files)
	folder, err := output.Begin(dir, names)
	if err != nil {
		return output.Summary{}, err
	}
	defer folder.Close()

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		group.Go(func() error {
			open, err := files[prefix+name].opener(ctx)
			if err == nil {
				err = folder.Write(name, open)
			}
			if err == nil && s.options.Wrote != nil {
				err = s.options.Wrote(dir, name, open)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return output.Summary{}, err
	}
	return folder.Commit()
}

// opener makes the file, unless it is published as it is, and returns what reads it.
func (f *File) opener(ctx context.Context) (func() (io.ReadCloser, error), error) {
	if err := ctx.Err(); err != nil || f.Open != nil {
		return func() (io.ReadCloser, error) { return f.Open() }, err
	}
	content, err := f.Bytes(ctx)
	if failure, ok := errors.AsType[*theme.Error](err); ok {
		// Check has reported it, so the caller wants the site despite errors.
		const page = `<!doctype html><meta charset="utf-8"><pre class="error">`
		content, err = []byte(page+html.EscapeString(failure.Error())+"</pre>\n"), nil
	}
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }, err
}
