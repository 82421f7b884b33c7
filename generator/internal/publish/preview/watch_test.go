package preview

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

const lessonFile, lessonPage = "content/ru/a.md", "/ru/a/"

// bothWays runs a test of a one-lesson course with events, and with polling.
func bothWays(t *testing.T, test func(a *author)) {
	t.Parallel()
	for name, setting := range map[string]func(*Server){"events": func(*Server) {}, "polling": polling} {
		t.Run(name, func(t *testing.T) { test(preview(t, files{lessonFile: "# A\n\nfirst"}, hasty, setting)) })
	}
}

func TestEditorsSaves(t *testing.T) {
	bothWays(t, func(a *author) {
		saves := map[string]func(text string){
			"plain": func(text string) { a.write(lessonFile, text) },
			"vim": func(text string) {
				a.write("content/ru/.a.md.swp", "swap")
				a.write("content/ru/4913", "")
				a.remove("content/ru/4913")
				a.move(lessonFile, lessonFile+"~")
				a.write(lessonFile, text)
				a.remove(lessonFile + "~")
			},
			"jetbrains": func(text string) {
				a.write(lessonFile+"___jb_tmp___", text)
				a.move(lessonFile, lessonFile+"___jb_old___")
				a.move(lessonFile+"___jb_tmp___", lessonFile)
				a.remove(lessonFile + "___jb_old___")
			},
			"elsewhere": func(text string) {
				a.write("outside.txt", text)
				a.move("outside.txt", lessonFile)
			},
		}
		for round := range 3 {
			for editor, save := range saves {
				text := fmt.Sprint(editor, round)
				save(text)
				a.sees(lessonPage, text)
			}
		}
	})
}

func TestFoldersComeAndGo(t *testing.T) {
	bothWays(t, func(a *author) {
		// Each step ends with an edit that only a watch on the right folder can notice.
		edits := 0
		follows := func(folder string) {
			a.sees(folder + "/b/")
			edits++
			a.write("content"+folder+"/b.md", fmt.Sprint("edit", edits))
			a.sees(folder+"/b/", fmt.Sprint("edit", edits))
		}
		a.write("content/ru/new/deep/b.md", "born")
		follows("/ru/new/deep")

		a.move("content/ru/new", "content/ru/moved")
		a.await("/ru/new/deep/b/", http.StatusNotFound)
		follows("/ru/moved/deep")

		a.remove("content/ru/moved")
		a.write("content/ru/moved/deep/b.md", "reborn")
		a.sees("/ru/moved/deep/b/", "reborn")
		follows("/ru/moved/deep")

		a.write("other/ru/moved/deep/b.md", "swapped")
		a.move("content", "former")
		a.move("other", "content")
		a.sees("/ru/moved/deep/b/", "swapped")
		follows("/ru/moved/deep")

		a.remove("content")
		a.await(lessonPage, http.StatusInternalServerError, "this is not a course")
		a.write("content/zh/b.md", "back")
		follows("/zh")
	})
}

func TestCheckoutOfHundredsOfFiles(t *testing.T) {
	bothWays(t, func(a *author) {
		const count = 300
		for _, branch := range []string{"main", "topic"} {
			for i := range count {
				name := fmt.Sprintf("content/ru/part%d/lesson%d.md", i%20, i)
				a.remove(name)
				a.write(name, fmt.Sprintf("%s%dend", branch, i))
			}
			a.eventually(func() string {
				index := a.get("/ru/search/index.json").body
				if n := strings.Count(index, branch); n < count {
					return fmt.Sprintf("%d lessons are from %s", n, branch)
				}
				return ""
			})
			a.sees("/ru/part19/lesson299/", branch+"299end")
		}
	})
}

func TestOwnTemplatesAddedLater(t *testing.T) {
	bothWays(t, func(a *author) {
		a.write("templates/custom.css", "h1 { color: red }")
		a.sees(lessonPage, "assets/custom.")
		a.write("templates/strings/own.yaml", "nav.course: {ru: Разделы, zh: 目录}")
		a.sees(lessonPage, "Разделы")
		a.write("templates/page.html", "own {{.Body}}")
		a.sees(lessonPage, "own <p>first", "live.js")
		a.remove("templates")
		a.sees(lessonPage, "<article")
	})
}

func TestSymbolicLinks(t *testing.T) {
	bothWays(t, func(a *author) {
		a.write("common/part/b.md", "linked")
		a.link("content/ru/part", "../../common/part")
		a.sees("/ru/part/b/", "linked")
		a.write("common/part/b.md", "edited")
		a.sees("/ru/part/b/", "edited")

		a.move("common", "gone")
		a.sees(lessonPage, "cannot follow the symbolic link")
		a.write("common/part/b.md", "returned")
		a.sees("/ru/part/b/", "returned")

		a.write("README.md", "readme")
		a.link("content/ru/index.md", "../../README.md")
		a.sees("/ru/", "readme")
		a.write("README.md", "reworded")
		a.sees("/ru/", "reworded")

		a.link("content/ru/loop", "loop")
		a.link("content/ru/up", "..")
		a.sees(lessonPage, "content/ru/loop", "content/ru/up")
	})
}

// TestFoldersComeAndGo shows that polling follows a folder that is renamed.
func TestWindowsHoldsNoFolderOpen(t *testing.T) {
	if mayWatch("windows") || !mayWatch("linux") || !mayWatch("darwin") {
		t.Error("Windows alone should poll")
	}
}

func TestPollingSeesASaveThatKeepsSizeAndTime(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "one"}, polling)
	second := time.Now().Add(time.Hour).Truncate(time.Second)
	for _, text := range []string{"twotwo", "sixsix"} {
		a.write("next", text)
		a.must(os.Chtimes(a.path("next"), second, second))
		a.move("next", lessonFile)
		a.sees(lessonPage, text)
	}
}

func TestHalfWrittenFileIsNeverServed(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "whole0"}, func(s *Server) {
		s.delays.grace, s.delays.patience = patience, patience
	})
	for i, begin := range []func(){func() { a.write(lessonFile, "") }, func() { a.move(lessonFile, lessonFile+"~") }} {
		begin()
		text := fmt.Sprint("whole", i+1)
		finished := make(chan error, 1)
		// A slow editor. The outcome does not depend on the length of its pause.
		time.AfterFunc(100*time.Millisecond, func() { finished <- os.WriteFile(a.path(lessonFile), []byte(text), 0o644) })
		for page := ""; !strings.Contains(page, text); {
			if page = a.get(lessonPage).body; !strings.Contains(page, "whole") {
				t.Fatalf("the page was served in the middle of a save:\n%s", page)
			}
		}
		a.must(<-finished)
	}
}

func TestEmptiedFileIsServedInTheEnd(t *testing.T) {
	t.Parallel()
	a := preview(t, files{lessonFile: "# Heading"})
	a.write(lessonFile, "")
	a.sees(lessonPage, "<h1>a</h1>")
}

func TestOnlyTheCoursesFilesMatter(t *testing.T) {
	a := newAuthor(t, files{lessonFile: "text", "public/index.html": "built"})
	w := newWatcher(a.dir, time.Hour, newTerminal(&a.log))
	w.last.Store(scanCourse(a.dir))
	for _, c := range []struct {
		name    string
		op      fsnotify.Op
		matters bool
	}{
		{lessonFile, fsnotify.Write, true},
		{"content/ru/new.png", fsnotify.Create, true},
		{"templates", fsnotify.Create, true},
		{lessonFile, fsnotify.Chmod, false},
		{"content/ru/.a.md.swp", fsnotify.Write, false},
		{"public", fsnotify.Remove, false},
		{"serve.log", fsnotify.Write, false},
	} {
		if got := w.matters(fsnotify.Event{Name: a.path(c.name), Op: c.op}); got != c.matters {
			t.Errorf("%v of %s matters: %v", c.op, c.name, got)
		}
	}
	a.must(os.Chmod(a.path(lessonFile), 0o400))
	if !w.matters(fsnotify.Event{Name: a.path(lessonFile), Op: fsnotify.Chmod}) {
		t.Error("a change of permissions does not matter")
	}
}
