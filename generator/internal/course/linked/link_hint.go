package linked

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown"
)

// maxLookalikes bounds the names that one missing file is compared with.
const maxLookalikes = 50

// lookalikes is a group of files, one of which may be meant by a mistyped name. They share a folder and their digits,
// since fig3.png is another picture than fig2.png, however alike the names.
type lookalikes struct{ dir, digits string }

func lookalikesOf(file string) lookalikes {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	numbers := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	for i, number := range numbers {
		numbers[i] = strings.TrimLeft(number, "0")
	}
	return lookalikes{strings.ToLower(path.Dir(file)), strings.Join(numbers, " ")}
}

func (l *linker) indexLookalikes() {
	l.lookalikes = map[lookalikes][]named{}
	for _, files := range l.byName {
		for _, n := range files {
			if n.file || n.entry != nil {
				l.lookalikes[lookalikesOf(n.path)] = append(l.lookalikes[lookalikesOf(n.path)], n)
			}
		}
	}
}

// hint suggests what to write for a missing lesson or file: a like name in the same folder, or else the one file
// of that name in the course.
func (l *linker) hint(link *markdown.Link, name string, isLesson bool) string {
	if l.lookalikes == nil {
		l.indexLookalikes()
	}
	for _, candidate := range slices.Concat(l.candidates(l.from.Lang, name), l.candidates(l.from.Lang.Other(), name)) {
		if like := closestFile(candidate, l.lookalikes[lookalikesOf(candidate)], isLesson); like != "" {
			return "did you mean " + strconv.Quote(l.spelling(like, path.Dir(candidate), name)) + "?"
		}
	}
	namesakes := l.byName[nameKey(path.Base(name))]
	areTwins := len(namesakes) == 2 && withoutLang(namesakes[0].path) == withoutLang(namesakes[1].path)
	if (len(namesakes) == 1 || areTwins) && namesakes[0].file != isLesson && !link.ByName {
		n, _ := l.findByName(path.Base(name))
		return "did you mean " + strconv.Quote(l.relative(n.path)) + "?"
	}
	return ""
}

// closestFile compares names without their extensions, which would make any two pictures look alike.
func closestFile(missing string, group []named, isLesson bool) string {
	if len(group) > maxLookalikes &&
		!slices.ContainsFunc(group, func(n named) bool { return strings.EqualFold(stem(n.path), stem(missing)) }) {
		return ""
	}
	byStem := map[string]string{}
	var stems []string
	for _, n := range group {
		if first, taken := byStem[stem(n.path)]; n.file != isLesson && (!taken || n.path < first) {
			byStem[stem(n.path)] = n.path
			stems = append(stems, stem(n.path))
		}
	}
	if same, ok := byStem[stem(missing)]; ok {
		return same
	}
	return byStem[diag.Closest(stem(missing), stems)]
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func withoutLang(file string) string {
	_, rest, _ := strings.Cut(file, "/")
	return rest
}

// spelling writes a file in the author's own way, if it lies in the folder that the written name led to.
func (l *linker) spelling(file, folder, written string) string {
	if path.Dir(file) != folder {
		return l.relative(file)
	}
	return written[:strings.LastIndexByte(written, '/')+1] + path.Base(file)
}

// relative is the path to a file of the course from the folder of the link's lesson.
func (l *linker) relative(file string) string {
	lang := l.from.Lang
	if strings.HasPrefix(file, string(lang.Other())+"/") {
		lang = lang.Other() // a twin's files count as the lesson's own
	}
	up := ""
	for dir := path.Join(string(lang), l.from.dir); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, ok := strings.CutPrefix(file, dir+"/"); ok {
			return up + rest
		}
	}
	return up + file
}
