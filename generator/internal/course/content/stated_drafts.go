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
var draftsKey = regexp.MustCompile(`(?:^|[{,])\s*["']?(drafts|draft_docs|exclude_docs)["']?\s*[:：](.*)`)

// readStatedDrafts makes a draft of each lesson that one of the files which list the pages keeps back.
// What such a file only leaves out of its tool's site joins "exclude", so lessons may still include it as a part.
func (l *loader) readStatedDrafts(c *Course, files []string, lessons []*LessonFile) {
	for _, list := range l.pageLists(files) {
		drafts, excluded := Globs{"**"}, Globs{} // a list that cannot be read may name any lesson
		if text, ok := l.readPageList(list); ok {
			drafts, excluded = statedDrafts(text)
		}
		dir := path.Dir(fromContent(list))
		dirs := []string{dir}
		if dir == "." {
			dirs = append(dirs, "*")
		} else if !slices.Contains(files, twinOf(list)) { // a translation's lessons are the same
			dirs = append(dirs, path.Dir(fromContent(twinOf(list))))
		}
		excluded = excluded.under(dirs)
		stated := draftList{drafts.under(dirs), list + " lists it as a draft"}
		c.draftLists, c.Config.Exclude = append(c.draftLists, stated), append(c.Config.Exclude, excluded...)
		for _, lesson := range lessons {
			if file := fromContent(lesson.Source.Path); stated.Match(file) || excluded.Match(file) {
				lesson.draft = cmp.Or(lesson.draft, stated.reason)
			}
		}
	}
}

// draftList is the files and folders that one file calls drafts.
type draftList struct {
	Globs
	reason string
}

// listed is what the lists of drafts ask for a file, named from the course's folder.
func (c *Course) listed(file string) marks {
	for _, list := range c.draftLists {
		if list.Match(fromContent(file)) {
			return marks{draft: list.reason}
		}
	}
	return marks{}
}

// under counts each pattern from each of some folders.
func (g Globs) under(dirs []string) (all Globs) {
	for _, dir := range dirs {
		for _, glob := range g {
			all = append(all, path.Join(dir, strings.TrimPrefix(glob, contentDir+"/")))
		}
	}
	return all
}

// statedDrafts reads by lines, as mkdocs.yml may have tags that only Python knows.
func statedDrafts(text string) (drafts, excluded Globs) {
	key, keyIndent := "", 0
	for line := range strings.Lines(strings.ReplaceAll(norm.NFC.String(text), `\`, "/")) {
		item := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if m := draftsKey.FindStringSubmatch(line); m != nil {
			key, keyIndent, item = m[1], indent, m[2]
		} else if item != "" && indent <= keyIndent && !strings.HasPrefix(item, "- ") {
			key = ""
		}
		for pattern := range strings.SplitSeq(strings.ReplaceAll(strings.TrimPrefix(item, "- "), ": ", ","), ",") {
			pattern, isNegated := strings.CutPrefix(strings.Trim(pattern, " []{}\"'"), "!")
			if slices.Contains([]string{"", "|", "|-", ">"}, pattern) || isNegated == (key != "") {
				continue // outside the keys, only a negation counts: it is in Quarto's list of what to render
			}
			if strings.HasSuffix(key, "_docs") && !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
				pattern = "**/" + pattern
			}
			if pattern = strings.TrimPrefix(pattern, "/"); strings.HasPrefix(key, "draft") {
				drafts = append(drafts, pattern)
			} else {
				excluded = append(excluded, pattern)
			}
		}
	}
	return drafts, excluded
}
