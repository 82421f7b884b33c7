package main

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/net/html"
)

// keeps DIR FILE wants a built site to have all that FILE lists. The site may have more.
// A line is a path, then optionally a tab and facts of that page, in order and parted by " | ".
func keeps(ts *testscript.TestScript, _ bool, args []string) {
	site := os.DirFS(ts.MkAbs(args[0]))
	for line := range strings.Lines(ts.ReadFile(args[1])) {
		name, wanted, isPage := strings.Cut(strings.TrimSpace(line), "\t")
		content, err := fs.ReadFile(site, name)
		ts.Check(err)
		if !isPage {
			continue
		}
		rest := pageFacts(ts, content)
		for fact := range strings.SplitSeq(wanted, " | ") {
			i := slices.Index(rest, fact)
			if i < 0 {
				ts.Fatalf("%s has lost %q; from there on it has %q", name, fact, rest)
			}
			rest = rest[i+1:]
		}
	}
}

// pageFacts lists a page's redirect, and the ids, links, values and answers of its article, outside drawings.
func pageFacts(ts *testscript.TestScript, page []byte) (facts []string) {
	root, err := html.Parse(bytes.NewReader(page))
	ts.Check(err)
	for node := range root.Descendants() {
		inside := map[string]bool{}
		for outer := range node.Ancestors() {
			inside[outer.Data] = true
		}
		for _, a := range node.Attr {
			switch {
			case a.Key == "data-redirect":
				facts = append(facts, "redirect "+a.Val)
			case !inside["article"] || inside["svg"]:
			case a.Key == "id", a.Key == "href", a.Key == "data-answer":
				facts = append(facts, a.Key+" "+a.Val)
			case a.Key == "data-value":
				var shown strings.Builder
				writeShown(&shown, node)
				facts = append(facts, a.Val+" = "+shown.String())
			}
		}
	}
	return facts
}
