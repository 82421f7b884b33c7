package site

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"urok/generator/internal/tex"
)

// BenchmarkBuild builds the repository's course into an empty folder, from a full cache, with its slides and without.
func BenchmarkBuild(b *testing.B) {
	course, cache := fstest.MapFS{}, b.TempDir()
	err := fs.WalkDir(os.DirFS(repository), "content", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			course[name] = &fstest.MapFile{}
			course[name].Data, err = fs.ReadFile(os.DirFS(repository), name)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	build := func(b *testing.B) {
		engine := tex.NewEngine(cache)
		defer engine.Close()
		s := NewBuilder(engine).Load(b.Context(), course, Options{})
		if _, err := s.Check(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
		if _, err := s.Write(b.Context(), b.TempDir()); err != nil {
			b.Fatal(err)
		}
	}
	build(b)
	settings := course["content/course.yaml"]
	for _, name := range []string{"with slides", "without"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				build(b)
			}
		})
		settings.Data = bytes.Replace(settings.Data, []byte("slides: true"), nil, 1)
	}
}
