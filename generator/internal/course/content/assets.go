package content

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/textfile"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/course/yamlfile"
)

// Asset is a file of the course that is no lesson and no setting. Package linked decides whether it is published.
type Asset struct {
	Path string // in NFC, from content/: "ru/img/a.png"
	File string // in the course's file system
	// Target is where symbolic links take File, or File itself.
	Target string
	// Data is not nil for a picture that lies inside File, a notebook.
	Data []byte
}

// IsDotfile reports whether any part of a path begins with a dot.
func IsDotfile(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part != ".." && strings.HasPrefix(part, ".")
	})
}

// Target follows the symbolic links in a path of fsys, as far as they can be read.
func Target(fsys fs.FS, name string) string {
	const maxLinks = 64
	done, rest := ".", name
	for links := 0; rest != "" && links < maxLinks; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		if to, err := fs.ReadLink(fsys, path.Join(done, part)); err == nil {
			rest, links = strings.ReplaceAll(to, `\`, "/")+"/"+rest, links+1
		} else {
			done = path.Join(done, part)
		}
	}
	return done
}

// Globs are patterns of paths from content/, in which ** crosses folders.
type Globs []string

func readGlobs(node *yamlfile.Value) (globs Globs) {
	items := []*yamlfile.Value{node}
	if node.IsList() {
		items = node.Items()
	}
	for _, item := range items {
		if item.IsEmpty() {
			continue
		}
		glob := norm.NFC.String(strings.ReplaceAll(item.Text(), `\`, "/"))
		glob = strings.TrimPrefix(path.Clean(strings.TrimLeft(glob, "/")), contentDir+"/")
		if !doublestar.ValidatePattern(glob) || !fs.ValidPath(glob) || strings.HasPrefix(typed.Plain(glob), "!") {
			item.Fail(`write a path from content/, with * for any name and ** for any folders, as in "data/*.csv"`,
				"%q is not a pattern of files", item.Text())
			continue
		}
		globs = append(globs, glob)
	}
	return globs
}

// Match reports whether a pattern matches a file, or a folder that it lies in.
// Letter case does not count, as it does not on macOS and Windows.
func (g Globs) Match(file string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		glob, file := folded(glob), folded(file)
		namesFolder := !strings.HasSuffix(glob, "*") // "data/*" asks for no deeper files
		return doublestar.MatchUnvalidated(glob, file) || namesFolder && doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// AsksFor reports whether an asset is to be published although no page refers to it.
func (c *Course) AsksFor(asset Asset) bool {
	if isForHost(asset.Path) {
		return true
	}
	globs := c.Config.Files
	if IsSource(asset.Path) { // nothing has looked for what it hides, so a pattern must name its format
		globs = slices.DeleteFunc(slices.Clone(globs), func(glob string) bool { return !IsSource(glob) })
	}
	if asset.Data != nil || !globs.Match(asset.Path) || c.Config.Exclude.Match(asset.Path) {
		return false
	}
	switch m := c.marksOf(asset.File, asset.Target); {
	case m.draft != "", m.noSolutions && IsSource(asset.Target):
		return false
	case IsSource(asset.Target), slices.Contains(pageExtensions, folded(path.Ext(asset.Target))):
		return c.files.marksIn(asset.Target) == marks{}
	}
	return true
}

// Names reports whether an asset is asked for by its own name, rather than by a pattern or by its folder.
func (c *Course) Names(asset Asset) bool {
	isName := func(glob string) bool { return folded(glob) == folded(asset.Path) }
	return isForHost(asset.Path) || slices.ContainsFunc(c.Config.Files, isName)
}

func isForHost(file string) bool {
	return file == "robots.txt" || file == "CNAME" || doublestar.MatchUnvalidated("favicon.*", file)
}

// pageExtensions are those of the other formats in which Hugo and Jekyll read front matter.
var pageExtensions = []string{".html", ".htm", ".adoc", ".org", ".rst", ".txt"}

// marksIn reads the front matter of a file that is no lesson, and so may be in any encoding.
func (l *loader) marksIn(file string) marks {
	page, limit := &LessonFile{File: file}, int64(maxHugoBytes)
	if isNotebook(file) {
		limit = page.maxBytes()
	}
	raw, _ := l.readAtMost(file, limit) // copying it reports the error
	text, err := textfile.Decode(raw)
	if err != nil {
		text, _ = textfile.Decode(bytes.ToValidUTF8(raw, nil))
	}
	l.quiet().readSource(page, diag.NewSource(file, text))
	return page.marks
}
