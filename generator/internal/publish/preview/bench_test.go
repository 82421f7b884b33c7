package preview

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/tex"
)

// benchCourse is a copy of the course in the environment's COURSE, or else a generated one of 5,000 formulas.
// It also returns its lessons, from content/ and without ".md", the shortest first.
func benchCourse(b *testing.B) (*author, []string) {
	a := newAuthor(b, nil)
	if dir := os.Getenv("COURSE"); dir != "" {
		a.must(os.CopyFS(a.path("content"), os.DirFS(filepath.Join(dir, "content"))))
	} else {
		for n := 1; n <= 16; n++ {
			var text strings.Builder
			for i := range 12 * n {
				fmt.Fprintf(&text, "## 第 %d 节\n\n设参数 $\\theta$ 的密度为 $p(\\theta \\mid D_{%d})$，则样本的**似然**可以写成：\n\n", i, i)
				fmt.Fprintf(&text, "$$\\log L(w) = -\\frac{1}{%d} \\sum_{i=1}^{%d} \\left(y_i - x_i^\\top w\\right)^2$$\n\n", n, i)
			}
			a.write(fmt.Sprintf("content/zh/lesson%d.md", n), text.String())
		}
	}
	sizes := map[string]int64{}
	var lessons []string
	for name, info := range scanCourse(a.dir).files {
		if lesson, ok := strings.CutSuffix(filepath.ToSlash(name[len(a.dir):]), ".md"); ok {
			lesson = strings.TrimPrefix(lesson, "/content")
			lessons, sizes[lesson] = append(lessons, lesson), info.Size()
		}
	}
	slices.SortFunc(lessons, func(x, y string) int { return int(sizes[x] - sizes[y]) })
	return a, lessons
}

func heapMegabytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkSave runs from saving the longest lesson, with a new formula, to having its new page.
// With -benchtime 500x, its two sizes of the heap show whether memory stays flat.
func BenchmarkSave(b *testing.B) {
	a, lessons := benchCourse(b)
	a.engine = tex.NewEngine(b.TempDir())
	b.Cleanup(a.engine.Close)
	a.start()
	for !strings.Contains(a.log.String(), "The course has") {
		time.Sleep(100 * time.Millisecond)
	}
	lesson := lessons[len(lessons)-1]
	text, err := os.ReadFile(a.path("content" + lesson + ".md"))
	a.must(err)

	before := heapMegabytes()
	var times []time.Duration
	for b.Loop() {
		start, mark := time.Now(), fmt.Sprintf("save%dend", len(times))
		a.write("content"+lesson+".md", fmt.Sprintf("%s\n\n%s $x_{%d}$\n", text, mark, len(times)))
		a.sees(lesson+"/", mark)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(before, "MB-before")
	b.ReportMetric(heapMegabytes(), "MB-after")
}

// BenchmarkFirstPage runs from starting with an empty cache to having a short lesson's page.
func BenchmarkFirstPage(b *testing.B) {
	a, lessons := benchCourse(b)
	for b.Loop() {
		a.engine, a.addr = tex.NewEngine(""), "127.0.0.1:0"
		a.start()
		a.sees(lessons[len(lessons)/5]+"/", "</article>")
		b.StopTimer()
		a.stop()
		a.engine.Close()
		b.StartTimer()
	}
}
