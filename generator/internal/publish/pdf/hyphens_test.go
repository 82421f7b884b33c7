package pdf

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
)

func TestRussianIsJustifiedAndHyphenatedAndCopiesWhole(t *testing.T) {
	// Each word is cut wherever the rules of Russian spelling allow.
	syllables := strings.Fields("ве-ро-ят-ность рас-пре-де-ле-ние ма-те-ма-ти-че-с-ко-го прав-до-по-до-бие на-б-лю-де-ния")
	var words []string
	for i := range 90 {
		words = append(words, strings.ReplaceAll(syllables[i*i%7%len(syllables)], "-", ""))
	}
	const own = "соб\u00adственный"
	text := strings.Join(words, " ")
	s := load(t, map[string]string{"ru/a.md": "# Урок\n\n" + text + "\n\n*" + own + "* `распределение`\n"})
	pdf := mustPrint(t, s, book.Options{Only: "a"})

	copied := poppler.Run(t, pdf, "pdftotext", "FILE", "-")
	if !strings.Contains(strings.Join(strings.Fields(copied), " "),
		text+" собственный распределение") {
		t.Errorf("the text is copied as %q", copied)
	}

	lines := poppler.PageLines(t, pdf)[0]
	broken := 0
	for i, line := range lines {
		head, ok := strings.CutSuffix(line[strings.LastIndex(line, " ")+1:], "-")
		if !ok {
			continue
		}
		broken++
		tail, _, _ := strings.Cut(lines[i+1], " ")
		allowed := regexp.MustCompile("^" + strings.Join(strings.Split(head, ""), "-?") + "-" +
			strings.Join(strings.Split(tail, ""), "-?") + "$")
		if !slices.ContainsFunc(syllables, allowed.MatchString) {
			t.Errorf("a word is broken as %s-%s", head, tail)
		}
	}
	if broken < 3 {
		t.Errorf("%d lines end in a hyphen: %q", broken, lines)
	}

	const margin, flush = (210 - 21 - 1) / 25.4 * 72, 14
	reach := 0
	boxes := poppler.Run(t, pdf, "pdftotext", "-bbox", "FILE", "-")
	for _, m := range regexp.MustCompile(`xMax="([\d.]+)"[^>]*>[а-я-]+</word>`).FindAllStringSubmatch(boxes, -1) {
		if right, _ := strconv.ParseFloat(m[1], 64); math.Abs(right-margin) < 1 {
			reach++
		}
	}
	if reach < flush {
		t.Errorf("%d lines reach the margin, want %d or more", reach, flush)
	}
}

func TestNoParagraphEndsInAStub(t *testing.T) {
	// Each paragraph is a little longer than the last, so that the margin passes through its last word.
	var text strings.Builder
	for i := range 24 {
		text.WriteString(strings.Repeat("шум ", 10) + strings.Repeat("и ", i) + "*правдоподобие*.\n\n")
	}
	lines := poppler.PageLines(t,
		mustPrint(t, load(t, map[string]string{"ru/a.md": text.String()}), book.Options{Only: "a"}))[0]
	if slices.Contains(lines, "бие.") || !slices.Contains(lines, "добие.") {
		t.Errorf("the lines are %q", lines)
	}
}

func TestOnlyRunningTextIsHyphenated(t *testing.T) {
	long := strings.Repeat("правдоподобие распределения ", 9)
	path := strings.ReplaceAll(long, " ", "/")
	text := strings.Join([]string{
		"# " + long, "> [!NOTE] " + long, `<p align="center">` + long + "</p>", "`" + long + "`", strings.ToUpper(long),
		"| " + long + "|\n|---|", "https://example.org/" + path, path,
	}, "\n\n")
	for _, line := range poppler.PageLines(t,
		mustPrint(t, load(t, map[string]string{"ru/a.md": text}), book.Options{Only: "a"}))[0] {
		if strings.HasSuffix(line, "-") {
			t.Errorf("a word is broken in %q", line)
		}
	}
}

func TestSoftHyphensLeaveADrawing(t *testing.T) {
	const drawn = "<0034> Tj\n" +
		"/Span<</ActualText <FEFF00AD> >> BDC\n/F5 14 Tf\n17.2 0 Td <0003> Tj\nEMC\n" +
		"/Span<</ActualText <FEFF006600AD0069> >> BDC\n0 0 Td <0044> Tj\nEMC\n" +
		"/Span<</ActualText <FEFF00A0> >> BDC\n<0003> Tj\nEMC\n"
	const want = "<0034> Tj\n" +
		"/F5 14 Tf\n17.2 0 Td \n" +
		"/Span<</ActualText <feff00660069> >> BDC\n0 0 Td <0044> Tj\nEMC\n" +
		"/Span<</ActualText <FEFF00A0> >> BDC\n<0003> Tj\nEMC\n"
	if got := string(withoutSoftHyphens([]byte(drawn))); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
