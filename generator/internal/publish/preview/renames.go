package preview

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// lessonHeader is how an open tab names the file of the lesson that it shows, percent-encoded.
const lessonHeader = "Urok-Lesson"

// renames maps the file that a lesson once had to the one that it has now.
type renames map[string]string

func lessonsByFile(c *linked.Course) map[string]*linked.Lesson {
	lessons := make(map[string]*linked.Lesson, len(c.Lessons))
	for _, l := range c.Lessons {
		lessons[l.Source.Path] = l
	}
	return lessons
}

// after adds the lessons that went from one course to the next while one of the same text, or else title, came.
func (r renames) after(before, now *linked.Course) renames {
	was, is := lessonsByFile(before), lessonsByFile(now)
	next := renames{}
	arrived := map[string]string{}
	for _, l := range now.Lessons {
		if file := l.Source.Path; was[file] == nil {
			arrived[string(l.Lang)+" text "+l.Source.Text], arrived[string(l.Lang)+" title "+l.Title] = file, file
		}
	}
	for file, l := range was {
		for _, likeness := range []string{" title " + l.Title, " text " + l.Source.Text} {
			if successor := arrived[string(l.Lang)+likeness]; successor != "" && is[file] == nil {
				next[file] = successor
			}
		}
	}
	for old, file := range r {
		if next[old] = file; next[file] != "" {
			next[old] = next[file]
		}
	}
	maps.DeleteFunc(next, func(old, _ string) bool { return is[old] != nil })
	return next
}

// splitPage parts the path of a page's URL into the folder of all decks or "", its root, and its entry's path.
func splitPage(urlPath string) (decks string, root address.Root, entryPath string) {
	page := strings.Trim(strings.TrimSuffix(urlPath, address.Index), "/")
	if rest, isDeck := strings.CutPrefix(page, address.SlidesDir); isDeck {
		decks, page = address.SlidesDir, rest
	}
	first, entryPath, _ := strings.Cut(page, "/")
	return decks, address.Root(first), entryPath
}

// lessonAt is the value of lessonHeader for the page at a path, or "".
func lessonAt(c *linked.Course, urlPath string) string {
	_, root, entryPath := splitPage(urlPath)
	for _, l := range c.AllLessons() {
		if l.Entry.Path == entryPath && slices.Contains(l.Entry.ShownUnder(root), l) {
			return url.PathEscape(l.Source.Path)
		}
	}
	return ""
}

// renamedTo is the page to which a tab should follow its lesson, or "". The old address may well have a page still,
// as that of the lesson's twin.
func (rev *revision) renamedTo(r *http.Request) string {
	file, _ := url.PathUnescape(r.Header.Get(lessonHeader)) // a malformed one names no lesson
	if rev.renames[file] == "" {
		return ""
	}
	decks, root, entryPath := splitPage(r.URL.Path)
	if l := lessonsByFile(rev.site.Course)[rev.renames[file]]; l != nil && l.Entry.Path != entryPath {
		return "/" + decks + address.Page(root, l.Entry.Path)
	}
	return ""
}
