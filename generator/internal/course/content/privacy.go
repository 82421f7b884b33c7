package content

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"urok/generator/internal/base/clock"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/course/include"
	"urok/generator/internal/course/yamlfile"
	"urok/generator/internal/markdown/dialect"
)

// marks is what front matter asks to keep from readers. A mark that cannot be read keeps the lesson back too.
type marks struct {
	draft       string // why the lesson is not published, or ""
	noSolutions bool
}

func (m *marks) add(other marks) {
	m.draft, m.noSolutions = cmp.Or(m.draft, other.draft), m.noSolutions || other.noSolutions
}

var (
	// switchKeys take true or false. They are those of Hugo, Quartz, Obsidian and Jekyll, and urok's own "solutions".
	switchKeys = []string{"draft", "private", "headless", "publish", "published", "dg-publish", "solutions"}
	// Hugo has several names for each date.
	openingKeys = []string{"publishdate", "pubdate"}
	closingKeys = []string{"expirydate", "unpublishdate"}
	markKeys    = slices.Concat(switchKeys, openingKeys, closingKeys, []string{"password", "build", "_build"})

	// keyPrefix is what people put before the name of a switch: is_draft, show-solutions.
	keyPrefix = regexp.MustCompile(`^(is|show|hide|no)[-_ ]?`)
)

// read takes in one key of front matter. It ignores those that are no mark, and do not nearly spell one.
func (m *marks) read(key string, value *yamlfile.Value) {
	date, isDate := readDate(value)
	switch {
	case slices.Contains(openingKeys, key), slices.Contains(closingKeys, key), key == "published" && isDate:
		if !isDate && !value.IsEmpty() {
			value.Fail("write it as 2030-09-01, or 2030-09-01T09:00:00+03:00", "%q is not a date", key)
			*m = unreadableMarks
		} else if isDate && slices.Contains(closingKeys, key) == clock.Passed(date) {
			m.add(marks{draft: key + ": " + value.Text()})
		}
	case slices.Contains(switchKeys, key):
		m.readSwitch(key, value)
	case key == "password" && !value.IsEmpty():
		value.Warn(`write "draft: true" in its place`, "urok cannot protect a page by a password, so the lesson is left out")
		m.add(marks{draft: "it has a password"})
	case (key == "build" || key == "_build") && value.IsMapping():
		for _, pair := range value.Pairs() {
			render := scalar(pair.Value)
			if on, _ := readBool(pair.Value); scalar(pair.Key) == "render" && render != "always" && !on {
				m.add(marks{draft: key + ".render: " + render})
			}
		}
	default:
		m.refuseNearMiss(key, value)
	}
}

// unreadableMarks stand for marks that cannot be read, and so may have asked for anything.
var unreadableMarks = marks{draft: "an error makes its marks unreadable", noSolutions: true}

func (m *marks) readSwitch(key string, value *yamlfile.Value) {
	on, ok := readBool(value)
	switch {
	case !ok && value.IsEmpty() && key != "solutions":
	case !ok:
		value.Fail("", "%q must be true or false, not %q", key, cmp.Or(scalar(value), "…"))
		*m = unreadableMarks
	case key == "solutions":
		m.noSolutions = m.noSolutions || !on
	case on != strings.Contains(key, "publish"):
		m.add(marks{draft: key + ": " + scalar(value)})
	}
}

// nearMiss is the mark that a key may have been meant for, or "".
func nearMiss(key string) string {
	return cmp.Or(diag.Closest(key, markKeys), diag.Closest(keyPrefix.ReplaceAllString(key, ""), switchKeys))
}

// refuseNearMiss goes by the value too, so that "publisher: Springer" and "solution: key.pdf" stay other tools' keys.
func (m *marks) refuseNearMiss(key string, value *yamlfile.Value) {
	meant := nearMiss(key)
	_, isSwitch := readBool(value)
	date, isDate := readDate(value)
	switch {
	case slices.Contains(markKeys, key):
	case isSwitch && slices.Contains(switchKeys, meant), meant == "password" && !value.IsEmpty(),
		isDate && slices.Contains(openingKeys, meant) && !clock.Passed(date),
		isDate && slices.Contains(closingKeys, meant):
		value.Fail("did you mean \""+meant+"\"? If not, give the key a name that is further from that",
			"urok does not read the key %q, so what it may be meant to keep back would be published", key)
		*m = unreadableMarks
	}
}

// readAll takes in a mapping of keys, or a list of them, as Hugo's "cascade" may be.
func (m *marks) readAll(node *yamlfile.Value) {
	if node.IsList() {
		for _, item := range node.Items() {
			m.readAll(item)
		}
	} else if node.IsMapping() {
		for _, pair := range node.Pairs() {
			m.read(scalar(pair.Key), pair.Value)
		}
	}
}

// scalar is a single value in lower case. It is "" for a list or a mapping, which other tools' keys may hold.
func scalar(node *yamlfile.Value) string {
	if node.IsList() || node.IsMapping() {
		return ""
	}
	return strings.Trim(typed.Keyword(node.Text()), `“”«»`)
}

func readBool(node *yamlfile.Value) (on, ok bool) {
	word := scalar(node)
	on = slices.Contains([]string{"true", "yes", "y", "on", "1", "да", "是"}, word)
	return on, on || slices.Contains([]string{"false", "no", "n", "off", "0", "нет", "否"}, word)
}

// readDate takes a time without a zone for local time.
func readDate(node *yamlfile.Value) (time.Time, bool) {
	text := strings.Replace(strings.ToUpper(scalar(node)), "T", " ", 1)
	for _, day := range []string{"2006-1-2", "2006/1/2", "2.1.2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05"} {
			for _, zone := range []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700"} {
				if date, err := time.ParseInLocation(day+clock+zone, text, time.Local); err == nil {
					return date, true
				}
			}
		}
	}
	return time.Time{}, false
}

// AsksToWithhold reports "solutions: false" in the lesson's own front matter, rather than its folder's or its twin's.
func (lesson *LessonFile) AsksToWithhold() bool {
	return lesson.noSolutions && lesson.draft != unreadableMarks.draft
}

// shownLine is a value that pages show as plain text, such as a title, without its comments.
func shownLine(node *yamlfile.Value) string {
	shown, ok := dialect.Parser.WithoutComments(node.Line())
	if !ok {
		node.Fail("remove it, or put it after a # of YAML's", "this has hidden text, and urok cannot tell where that ends")
		return ""
	}
	return shown
}

// strayMark is a line of front matter, in any of its formats, that keeps something back.
var strayMark = regexp.MustCompile(`(?i)^\{?\s?"?(?:(?:draft|private)"? ?[:：=] ?"?(?:true|yes)|` +
	`(?:publish|published|dg-publish|solutions)"? ?[:：=] ?"?(?:false|no))"?\s*(?:$|[,}#])`)

// refuseStrayMarks looks below the front matter, where a slip in its lines of dashes or a comment above it puts a mark.
func (l *loader) refuseStrayMarks(lesson *LessonFile, source *diag.Source, offset int) {
	var fence include.Fence
	for line := range strings.Lines(source.Text[offset:]) {
		fence.Read(line)
		if fence.Marker == "" && strings.ContainsRune(`{"dDpPsS`, rune(line[0])) && strayMark.MatchString(line) {
			problem := source.Errorf(offset, "this line is not in the front matter, so it would keep nothing back")
			l.report(problem.WithFix(`start the file with it, between two lines of "---"; or put it in a block of code`))
			lesson.marks = unreadableMarks
		}
		offset += len(line)
	}
}
