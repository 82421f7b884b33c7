package content

import (
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// orderFiles are those in which Quarto, bookdown, Jupyter Book, MkDocs and mdBook list a course's pages.
var orderFiles = []string{
	"_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_bookdown.yaml", "_toc.yml", "_toc.yaml",
	"mkdocs.yml", "mkdocs.yaml", "SUMMARY.md",
}

func isOrderFile(name string) bool { return slices.Contains(orderFiles, path.Base(name)) }

// pageLists are the orderFiles among the course's files, and beside content/.
func (l *loader) pageLists(files []string) []string {
	lists := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !isOrderFile(file) })
	for _, name := range orderFiles {
		_, missing := fs.Lstat(l.fsys, name)
		if info, err := fs.Stat(l.fsys, name); missing == nil && (err != nil || info.Mode().IsRegular()) {
			lists = append(lists, name)
		}
	}
	return lists
}

// readPageList is the text of one of pageLists without its comments.
func (l *loader) readPageList(file string) (text string, ok bool) {
	if source := l.readText(file, maxYAMLBytes); source != nil {
		return orderComment.ReplaceAllString(source.Text, ""), true
	}
	return "", false
}

var (
	// mention captures the name of a lesson's file. Jupyter Book may leave out its extension.
	mention = regexp.MustCompile(`(?i)\b(?:file|root):[ \t]*["']?([^"'\n]*[^"'\s])|` +
		`([^\s"'\[\](),:<>-][^"'\[\](),:<>\n]*?\.(?:md|markdown|qmd|rmd|ipynb))\b`)
	orderComment = regexp.MustCompile(`(?m)(?:^|[ \t])#.*|(?s:<!--.*?-->)`)
)

// mentions lists the names of lessons in a file that states their order.
func (l *loader) mentions(file string) (names []string) {
	text, _ := l.quiet().readPageList(file)
	for _, m := range mention.FindAllStringSubmatch(text, -1) {
		name := m[1] + m[2]
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		names = append(names, norm.NFC.String(name))
	}
	return names
}

// isContents tells mdBook's SUMMARY.md, which is a list of links, from a lesson of that name.
func (l *loader) isContents(file string) bool {
	return path.Base(file) == "SUMMARY.md" && len(l.mentions(file)) > 1
}

// statedOrder ranks entries, from 1, by their first mention in the files that list the pages, and a folder by its
// first lesson. A file in a folder orders only what is in that folder. The source language's files come first.
func (l *loader) statedOrder(files []string, entries []*Entry) map[*Entry]int {
	lists := l.pageLists(files)
	if len(lists) == 0 {
		return nil
	}
	precedence := func(file string) int {
		if strings.HasPrefix(file, path.Join(contentDir, string(l.langs[1]))+"/") {
			return maxFolderDepth + strings.Count(file, "/")
		}
		return strings.Count(file, "/")
	}
	slices.SortStableFunc(lists, func(a, b string) int { return precedence(a) - precedence(b) })

	byFile := map[string]*Entry{} // from content/, without the extension
	for _, entry := range entries {
		for _, lesson := range entry.twins() {
			byFile[Stem(fromContent(lesson.Source.Path))] = entry
		}
	}
	ranks := map[*Entry]int{}
	for _, list := range lists {
		dir := path.Dir(fromContent(list))
		_, folder, _ := strings.Cut(dir, "/")
		for _, name := range l.mentions(list) {
			name = Stem(strings.TrimPrefix(name, contentDir+"/"))
			entry := cmp.Or(byFile[path.Join(dir, name)],
				byFile[path.Join(string(l.langs[0]), folder, name)], byFile[path.Join(string(l.langs[1]), folder, name)])
			for ; entry != nil && entry.Path != folder && ranks[entry] == 0; entry = entry.Parent {
				ranks[entry] = len(ranks) + 1
			}
		}
	}
	return ranks
}
