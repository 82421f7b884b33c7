package content

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// draftsKey opens a list of drafts: Quarto's, of paths, or one of MkDocs's two, of patterns as in a .gitignore.
var draftsKey = regexp.MustCompile(`^\s*(drafts|draft_docs|exclude_docs)\s*:(.*)`)

// markStatedDrafts makes a draft of each lesson that one of the files which list the pages keeps back.
func (l *loader) markStatedDrafts(files []string, lessons []*Lesson) {
	for _, list := range l.pageLists(files) {
		var globs Globs
		patterns := []string{"**"} // a list that cannot be read may name any lesson
		if text, ok := l.readPageList(list); ok {
			patterns = statedDrafts(text)
		}
		for _, pattern := range patterns {
			pattern = strings.TrimPrefix(pattern, contentDir+"/")
			if dir := path.Dir(fromContent(list)); dir == "." {
				globs = append(globs, path.Clean(pattern), path.Join("*", pattern))
			} else {
				globs = append(globs, path.Join(dir, pattern))
			}
		}
		for _, lesson := range lessons {
			if globs.Match(path.Join(string(lesson.Lang), lesson.File)) {
				lesson.draft = cmp.Or(lesson.draft, list+" lists it as a draft")
			}
		}
	}
}

// statedDrafts reads by lines, as mkdocs.yml may have tags that only Python knows.
func statedDrafts(text string) (patterns []string) {
	key, keyIndent := "", 0
	for line := range strings.Lines(norm.NFC.String(text)) {
		item := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if m := draftsKey.FindStringSubmatch(line); m != nil {
			key, keyIndent, item = m[1], indent, m[2]
		} else if item != "" && indent <= keyIndent && !strings.HasPrefix(item, "- ") {
			key = ""
		}
		for pattern := range strings.SplitSeq(strings.TrimPrefix(item, "- "), ",") {
			pattern = strings.Trim(pattern, " \r[]\"'")
			excluded, isNegated := strings.CutPrefix(pattern, "!")
			switch {
			case key == "" && isNegated && excluded != "": // in Quarto's list of what to render
				patterns = append(patterns, excluded)
			case key == "" || isNegated || slices.Contains([]string{"", "|", "|-", ">"}, pattern):
			case key != "drafts" && !strings.Contains(strings.TrimSuffix(pattern, "/"), "/"):
				patterns = append(patterns, "**/"+pattern)
			default:
				patterns = append(patterns, strings.TrimPrefix(pattern, "/"))
			}
		}
	}
	return patterns
}
