package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"golang.org/x/net/html"
	"urok/generator/internal/publish/browser"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"urok": main})
}

// TestScripts runs each file of testdata/script as a session in a terminal.
func TestScripts(t *testing.T) {
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("UROK_CACHE", cache)
			// A script lacks the variables by which urok finds a browser on Windows.
			path, _ := browser.Find()
			env.Setenv("UROK_BROWSER", path)
			return nil
		},
		// [browser] holds where CI is set, so that a script then fails without one rather than skips.
		Condition: func(name string) (bool, error) {
			if name != "browser" {
				return false, errors.New("no such condition")
			}
			_, err := browser.Find()
			return err == nil || os.Getenv("CI") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "append": appendText, "article": article, "files": listFiles, "keeps": keeps, "lacks": lacks,
		},
	})
}

// exits STATUS urok ARGS… runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// append FILE [COUNT TEXT]… adds repeated texts to a file. They may hold Go's escapes.
func appendText(ts *testscript.TestScript, _ bool, args []string) {
	file, err := os.OpenFile(ts.MkAbs(args[0]), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666)
	ts.Check(err)
	defer file.Close()
	for rest := args[1:]; len(rest) > 0; rest = rest[2:] {
		count, err := strconv.Atoi(rest[0])
		ts.Check(err)
		text, err := strconv.Unquote(`"` + rest[1] + `"`)
		ts.Check(err)
		_, err = file.WriteString(strings.Repeat(text, count))
		ts.Check(err)
	}
}

// files DIR prints the files under a folder.
func listFiles(ts *testscript.TestScript, _ bool, args []string) {
	out := ts.Stdout()
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(args[0])), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = out.Write([]byte(name + "\n"))
		}
		return err
	}))
}

// lacks DIR PATTERN wants no match in any file of a site, but for the theme's.
func lacks(ts *testscript.TestScript, _ bool, args []string) {
	site, pattern := os.DirFS(ts.MkAbs(args[0])), regexp.MustCompile(args[1])
	ts.Check(fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "assets/") {
			return err
		}
		content, err := fs.ReadFile(site, name)
		if found := pattern.Find(content); found != nil {
			ts.Fatalf("%s has %q", name, found)
		}
		return err
	}))
}

// article FILE prints the text that a page's article shows, with links as [text](url) and images as ![](url).
func article(ts *testscript.TestScript, _ bool, args []string) {
	page, err := html.Parse(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	var out strings.Builder
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && node.Data == "article" {
			writeShown(&out, node)
		}
	}
	for line := range strings.Lines(strings.NewReplacer("\u00a0", " ", "\u200b", "").Replace(out.String())) {
		if line = strings.TrimSpace(line); line != "" {
			_, err = ts.Stdout().Write([]byte(line + "\n"))
			ts.Check(err)
		}
	}
}

func writeShown(out *strings.Builder, node *html.Node) {
	attributes := map[string]string{}
	for _, attribute := range node.Attr {
		attributes[attribute.Key] = attribute.Val
	}
	url := cmp.Or(attributes["href"], attributes["src"])
	switch {
	case node.Type == html.TextNode:
		out.WriteString(node.Data)
	case node.Data == "math", node.Data == "svg", attributes["class"] == "downloads":
		return
	case node.Data == "img":
		out.WriteString("![](" + url + ")")
	case url != "":
		out.WriteString("[")
		defer out.WriteString("](" + url + ")")
	}
	for child := range node.ChildNodes() {
		writeShown(out, child)
	}
}
