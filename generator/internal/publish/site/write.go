package site

import (
	"bytes"
	"context"
	"errors"
	"html"
	"io"
	"maps"
	"path"
	"slices"

	"urok/generator/internal/base/diag"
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
	return checkWrite(ctx, dir, s.files)
}

// CheckWriteFigures is CheckWrite for WriteFigures.
func (s *Site) CheckWriteFigures(ctx context.Context, dir string) error {
	return checkWrite(ctx, dir, s.figures)
}

func checkWrite(ctx context.Context, dir string, files map[string]*File) error {
	return output.CheckFiles(dir, slices.Sorted(maps.Keys(files)), func(name string) (io.ReadCloser, error) {
		content, err := files[name].Bytes(ctx)
		return io.NopCloser(bytes.NewReader(content)), err
	})
}

// Write makes dir hold the site. dir has passed output.Check and CheckWrite.
func (s *Site) Write(ctx context.Context, dir string) (output.Summary, error) {
	return s.write(ctx, dir, s.files)
}

// WriteFigures makes dir hold each figure's SVG and CSV. dir has passed output.CheckApart and CheckWriteFigures.
func (s *Site) WriteFigures(ctx context.Context, dir string) (output.Summary, error) {
	return s.write(ctx, dir, s.figures)
}

func (s *Site) write(ctx context.Context, dir string, files map[string]*File) (output.Summary, error) {
	return output.Build(ctx, dir, slices.Sorted(maps.Keys(files)), func(folder *output.Folder, name string) error {
		content, err := files[name].content(ctx)
		if err == nil {
			err = folder.Write(name, content)
		}
		if err == nil && s.options.Wrote != nil {
			err = s.options.Wrote(dir, name, content)
		}
		return err
	})
}

// content makes the file, unless it is published as it is.
func (f *File) content(ctx context.Context) (output.Content, error) {
	if f.Open != nil {
		return func() (io.ReadCloser, error) { return f.Open() }, nil
	}
	made, err := f.make(ctx)
	if failure, ok := errors.AsType[*theme.Error](err); ok {
		// Check has reported it, so the caller wants the site despite errors.
		const page = `<!doctype html><meta charset="utf-8"><pre class="error">`
		made, err = []byte(page+html.EscapeString(failure.Error())+"</pre>\n"), nil
	}
	return output.ContentOf(made), err
}
