package content

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/textfile"
)

const (
	megabyte       = 1 << 20
	maxLessonBytes = 10 * megabyte
)

// contents is the files of a course by role. Its lessons are not read yet.
type contents struct {
	lessons []*LessonFile
	others  []LeftOut // of the formats of lessons
	assets  []Asset
}

func fromContent(name string) string {
	return norm.NFC.String(strings.TrimPrefix(name, contentDir+"/"))
}

func (l *loader) classify(files []string, exclude Globs) contents {
	var found contents
	var strays []string
	for _, name := range files {
		inside, target := fromContent(name), cmp.Or(l.targets[name], name)
		folder, file, _ := strings.Cut(inside, "/")
		asset := Asset{Path: inside, File: name, Target: target}
		meant := strings.Replace(strings.ToLower(name), ".yml", ".yaml", 1)
		switch lang := locale.Lang(folder); {
		case name == configPath, name == glossaryPath, name == lockPath:
		case meant == configPath: // an error, since the settings may be all that keeps a lesson back
			l.report(diag.FileError(name, "a file of this name is not read").WithFix("rename it to " + path.Base(meant)))
		case meant == glossaryPath:
			l.report(diag.FileWarning(name, "a file of this name is not read").WithFix("rename it to " + path.Base(meant)))
		case isMetadata(name), isOrderFile(name) && (!isMarkdown(name) || l.isContents(name)):
		case !HasLessonExtension(name):
			found.assets = append(found.assets, asset)
		case whyNoLesson(inside, target, exclude) != "":
			found.others = append(found.others, LeftOut{name, whyNoLesson(inside, target, exclude)})
		case slices.Contains(locale.Langs, lang):
			found.lessons = append(found.lessons, &LessonFile{Lang: lang, File: file, Source: diag.NewSource(name, "")})
		case !isMarkdown(name): // outside the languages' folders, a notebook is a file to download
			found.assets = append(found.assets, asset)
		default:
			strays = append(strays, name)
		}
	}
	found.dropOtherFormats()
	l.reportStrays(strays)
	return found
}

// whyNoLesson tells why a file of a lesson's format, named from content/, is no lesson. It is "" for a lesson.
func whyNoLesson(file, target string, exclude Globs) string {
	stem := strings.TrimSuffix(folded(file), folded(path.Ext(file)))
	switch {
	case strings.Contains(strings.TrimSuffix("/"+stem, "/_index"), "/_"):
		return `a part of its path begins with "_"`
	case path.Ext(stem) == ".excalidraw":
		return excalidrawDrawing
	case exclude.Match(file):
		return `it matches "exclude" in course.yaml`
	case IsDotfile(target):
		return "it is a link to a dotfile"
	}
	return ""
}

const excalidrawDrawing = "it is an Excalidraw drawing"

func (l *loader) reportStrays(strays []string) {
	if len(strays) == 0 {
		return
	}
	subject := "this file is"
	if len(strays) > 1 {
		subject = fmt.Sprintf("this and %s are", diag.Plural(len(strays)-1, "other Markdown file"))
	}
	l.report(diag.FileWarning(strays[0], "%s left out of the site: lessons are read from content/ru and content/zh only",
		subject))
}

// readText returns nil for a file that cannot be read, is longer than limit or is not text.
func (l *loader) readText(name string, limit int64) *diag.Source {
	raw, err := l.readAtMost(name, limit+1)
	if err != nil {
		l.report(unreadable(name, err))
		return nil
	}
	if int64(len(raw)) > limit {
		l.report(diag.FileError(name, "the file is larger than the limit of %d MB", limit/megabyte))
		return nil
	}
	text, err := textfile.Decode(raw)
	source := diag.NewSource(name, text)
	if err != nil {
		l.report(source.Errorf(len(text), "%v", err).WithFix("save it as UTF-8"))
		return nil
	}
	return source
}

// readBibTeX reports a file that it cannot read by a note, since that matters only to a course that cites it.
func (l *loader) readBibTeX() *diag.Source {
	reader := l.quiet()
	source := reader.readText(bibTeXPath, maxLessonBytes)
	for _, problem := range reader.problems {
		problem.Severity = diag.Note
		l.report(problem)
	}
	if source == nil {
		return diag.NewSource(bibTeXPath, "")
	}
	return source
}

// mayMention reports whether a file that has an error, in any encoding, may match a pattern in lower-case Latin.
func (l *loader) mayMention(name, pattern string) bool {
	raw, err := l.readAtMost(name, maxLessonBytes)
	return err != nil || regexp.MustCompile(pattern).Match(bytes.ToLower(bytes.ReplaceAll(raw, []byte{0}, nil)))
}

func (l *loader) readAtMost(name string, limit int64) ([]byte, error) {
	file, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit)+bytes.MinRead))
	_, err = buffer.ReadFrom(io.LimitReader(file, limit))
	return buffer.Bytes(), err
}
