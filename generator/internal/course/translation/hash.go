package translation

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Everything in this file is a part of the lock's format: a change makes every accepted lesson look edited.
const (
	titleDigits = 4
	textDigits  = 8
)

// sectionHash identifies one version of a section. The zero value stands for a section that a twin lacks.
type sectionHash struct {
	// title only finds the section again after an edit. It is of rendered text, which can change while the Markdown does not.
	title string
	text  string
}

func (h sectionHash) absent() bool { return h.text == "" }

func (t *Twin) sectionHashes() (all []sectionHash) {
	for _, section := range t.Sections {
		all = append(all, sectionHash{digest(section.Title, titleDigits), digest(section.withFootnotes(), textDigits)})
	}
	return all
}

func fieldHashes(twin *Twin) (all [len(fieldNames)]string) {
	for i, field := range twin.fields() {
		all[i] = digest(field.Text, textDigits)
	}
	return all
}

func digest(markdown string, digits int) string {
	sum := sha256.Sum256([]byte(unwrap(markdown)))
	return hex.EncodeToString(sum[:digits/2])
}

// unwrap gives the same text however Markdown is wrapped. White space is kept only where it parts
// two words, and the markers of a quote only where it opens. Fenced code keeps its lines.
func unwrap(markdown string) string {
	var out unwrapper
	depth, fence := 0, ""
	for line := range strings.Lines(norm.NFC.String(markdown)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		content := strings.TrimLeft(line, "> \t")
		if fence != "" {
			out.WriteString(line + "\n")
			if strings.HasPrefix(content, fence) && strings.Trim(content, fence[:1]) == "" {
				fence = ""
			}
			continue
		}
		markers := strings.Count(line[:len(line)-len(content)], ">")
		if line == "" {
			depth = 0
		}
		out.prose(strings.Repeat(">", max(markers-depth, 0)) + content)
		depth = max(depth, markers, quotesInItem(content)+markers)
		fence = openingFence(content)
	}
	return out.String()
}

// quotesInItem counts the quotes that open after a list marker, as in "- > text".
func quotesInItem(content string) int {
	markers := content[:len(content)-len(strings.TrimLeft(content, "-+*0123456789.)> "))]
	bullet, _, _ := strings.Cut(markers, " ")
	if bullet == "" || !strings.ContainsAny(bullet[len(bullet)-1:], "-+*.)") {
		return 0
	}
	return strings.Count(markers, ">")
}

func openingFence(content string) string {
	if !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return ""
	}
	info := strings.TrimLeft(content, content[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return content[:len(content)-len(info)]
}

type unwrapper struct {
	strings.Builder
	afterWord bool
}

func (u *unwrapper) prose(line string) {
	spaced := true
	for _, r := range line {
		if unicode.IsSpace(r) {
			spaced = true
			continue
		}
		inWord := unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Han, r)
		if spaced && inWord && u.afterWord {
			u.WriteByte(' ')
		}
		u.WriteRune(r)
		spaced, u.afterWord = false, inWord
	}
}
