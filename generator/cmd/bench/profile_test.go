package main

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

var profiled = flag.String("course", "", "the course for BenchmarkFullCache, in place of a generated one")

// BenchmarkFullCache builds in this process, so that the build can be profiled. It uses the usual cache,
// so that KaTeX is absent from every profile but the first.
func BenchmarkFullCache(b *testing.B) {
	course, out := *profiled, b.TempDir()
	if course == "" {
		course = b.TempDir()
		if err := defaultShape.write(course); err != nil {
			b.Fatal(err)
		}
	}
	builds := 0
	build := func() {
		engine := tex.NewEngine(cache.DefaultDir())
		defer engine.Close()
		s := site.NewBuilder(engine).Load(b.Context(), os.DirFS(course), site.Options{})
		if _, err := s.Check(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
		builds++
		if _, err := s.Write(b.Context(), filepath.Join(out, strconv.Itoa(builds))); err != nil {
			b.Fatal(err)
		}
	}
	build()
	b.ReportAllocs()
	for b.Loop() {
		build()
	}
}
