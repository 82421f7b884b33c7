package site

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestArticleHoldsTheLessonAndNothingElse(t *testing.T) {
	files := published(t, sample(t, "awkward", ""))
	for name, notice := range map[string]string{
		"ru/часть/a/index.html": "",
		"zh/часть/a/index.html": "notice stale",
		"zh/alone/index.html":   "notice untranslated",
	} {
		counts := map[string]int{}
		for _, node := range elements(t, files[name]) {
			kind := node.Data
			if class := attribute(node, "class"); strings.HasPrefix(class, "notice") {
				kind = class
			} else if strings.Contains(attribute(node, "href"), "/edit/") {
				kind = "edit"
			}
			for outer := range node.Ancestors() {
				if outer.Data == "article" {
					kind = "article " + kind
				}
			}
			counts[kind]++
		}
		want := map[string]int{"article": 1, "article h1": 1, "h1": 0, "article nav": 0, "edit": 1}
		if notice != "" {
			want[notice] = 1
		}
		for kind, count := range want {
			if counts[kind] != count {
				t.Errorf("%s has %d of %q, want %d", name, counts[kind], kind, count)
			}
		}
	}
}

func TestALargeCourseStaysNavigable(t *testing.T) {
	const lessons = 300
	course := fstest.MapFS{}
	for i := 1; i <= lessons; i++ {
		course[fmt.Sprintf("content/ru/%d.md", i)] = &fstest.MapFile{Data: []byte("Текст.")}
	}
	files := published(t, NewBuilder(engine).Load(t.Context(), course, Options{}))
	for i := 1; i <= lessons; i++ {
		if !bytes.Contains(files["ru/index.html"], fmt.Appendf(nil, `href="%d/"`, i)) {
			t.Fatalf("the front page does not list lesson %d", i)
		}
		page := string(files[fmt.Sprintf("ru/%d/index.html", i)])
		if links := strings.Count(page, "<a "); links > 2*navWindow || !strings.Contains(page, `aria-current="page"`) ||
			!strings.Contains(page, "#urok:contents") {
			t.Fatalf("the menu of lesson %d has %d links, or lacks the lesson or the way to all others", i, links)
		}
	}
}
