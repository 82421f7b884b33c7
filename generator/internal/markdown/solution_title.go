package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/markdown/scan"
)

// Withholding fails closed: what is named as a solution is withheld, and what nearly is stops the build.

const solutionFix = "put the solution in a quote that starts with [!SOLUTION]"

var (
	solutionWord = regexp.MustCompile(`^(?:решени(?:[еяюий]|ем|я[мх]|ями)|ответ(?:[ауеы]|о[мв]|а[мх]|ами)?|` +
		`solutions?|answers?|解|解答|答案|题解|解析|答)$`)
	// A title that has only these beside the word still names nothing but a solution: «Ответы к задачам 1–3».
	titleFiller = regexp.MustCompile(`^(?:(?:задач|задани|упражнени|вопрос|пример|вариант|пункт|номер|указани|домашн|полн|кратк|подробн)\pL*|` +
		`показать|смотреть|на|для|ко|(?:problem|exercise|question|task)s?|show|the|and|for|to|of|no|[ivx]+|\pL)$`)
	// Chinese has no spaces, so its words are set apart, and its fillers dropped, before a title is split.
	hanWords = strings.NewReplacer("参考", " ", "习题", " ", "练习", " ", "问题", " ", "例题", " ", "作业", " ", "查看", " ",
		"解答", " 解答 ", "答案", " 答案 ", "题解", " 题解 ", "第", " ", "题", " ", "与", " ", "及", " ", "和", " ",
		"一", " ", "二", " ", "三", " ", "四", " ", "五", " ", "六", " ", "七", " ", "八", " ", "九", " ", "十", " ")
	// Latin letters that look Cyrillic, as a word typed in two layouts has them.
	asCyrillic = strings.NewReplacer("a", "а", "b", "в", "e", "е", "h", "н", "o", "о", "p", "р", "t", "т")

	idOrAddress = regexp.MustCompile(`#[^\s{}]+|\]\([^()]*\)`)
	// strayMarker is what would open a box, had it been written rightly or stood elsewhere. Its group holds the name.
	strayMarker = regexp.MustCompile(`(?:[\[［【]\s*[!！]|^[!！]\s*\[|^\[|^(?:[:：]{2,}|[!！]{2,}|[?？]{2,}\+?|={3}|/{3})[\s{."]*)\s*(\pL[\pL-]*)`)
	leadIn      = regexp.MustCompile(`^(?:<[bi]>|<strong>|<em>|[*_=\s【\[])*(\pL[\pL\d №]{0,40}?)(?:[*_=]*\s*[.:：。】]|[*_]{1,2}(?:\s|$)|</|\s*\n)`)
	// blank is what stands after «Ответ:» where the student is to write it.
	blank = regexp.MustCompile(`^(?:[\s*_.:：…\\-]|</\w+>)*(?:$|[^\n]{0,40}?(?:<<answer|___))`)
)

func titleWords(title string) []string {
	title = hanWords.Replace(norm.NFKC.String(typed.Keyword(idOrAddress.ReplaceAllString(title, " "))))
	return strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isSolutionWord(word string) bool {
	return solutionWord.MatchString(word) || solutionWord.MatchString(asCyrillic.Replace(word))
}

// mentionsSolution reports a title that has the word for a solution or an answer: «Показать решение».
func mentionsSolution(title string) bool {
	return slices.ContainsFunc(titleWords(title), isSolutionWord)
}

// isSolutionTitle reports a title that, up to any colon, is only such a word and says which problem it is for.
func isSolutionTitle(title string) bool {
	if i := strings.IndexAny(title, ":："); i > 0 && isSolutionTitle(title[:i]) {
		return true
	}
	words := titleWords(title)
	isTopic := func(word string) bool { return !isSolutionWord(word) && !titleFiller.MatchString(word) }
	return slices.ContainsFunc(words, isSolutionWord) && !slices.ContainsFunc(words, isTopic)
}

// nearlySolution reports a name for a box that is a slip for that of a solution.
func nearlySolution(name string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "callout-")
	if kind := calloutKind(name); kind != "" {
		return kind == kindSolution
	}
	name, _, _ = strings.Cut(name, "-")
	return mentionsSolution(name) || name == "soln" || diag.Closest(name, []string{"solution", "answer", "решение", "ответ"}) != ""
}

func (s *state) refuseSolution(offset int, written string) {
	s.fail(offset, solutionFix, "%q looks like the mark of a solution, but is none, so what follows would be published", written)
}

func (s *state) refuseNearSolution(name string, offset int) {
	if s.withholds() && !s.withholding && nearlySolution(name) {
		s.refuseSolution(offset, name)
	}
}

func (s *state) refuseSolutionClass(a attributes, offset int) {
	for _, class := range a.classes {
		s.refuseNearSolution(class, offset)
	}
}

// refuseMisspeltTitle catches «Решенеи 2». It lets «Сечение» and «Отчет» pass, which are as near but are other words.
func (s *state) refuseMisspeltTitle(title string, offset int) {
	words := slices.DeleteFunc(titleWords(title), titleFiller.MatchString)
	if len(words) == 1 && !isSolutionWord(words[0]) && slipStart.MatchString(words[0]) {
		s.refuseNearSolution(words[0], offset)
	}
}

var slipStart = regexp.MustCompile(`^(?:ре?ш|отв|оте|sol|ans|anw)`)

// refuseSolutionMarker looks through a run of text, which no parser has taken for markup.
func (s *state) refuseSolutionMarker(start, stop int) {
	if !s.withholds() {
		return
	}
	run := s.origin.Text[start:stop]
	for _, m := range strayMarker.FindAllStringSubmatchIndex(run, -1) {
		if strings.ContainsAny(run[m[0]:m[2]], "!！") || scan.OpensLine(s.origin.Text, start) {
			s.refuseNearSolution(run[m[2]:m[3]], s.origin.Offset(start+m[0]))
		}
	}
}

// refuseLeadIn catches a paragraph that opens as a solution does in print: "**Решение.** …".
func (s *state) refuseLeadIn(paragraph ast.Node) {
	if !s.withholds() || s.withholding || s.inExample || paragraph.Lines().Len() == 0 {
		return
	}
	content := s.span(segmentsOf(paragraph.Lines())...)
	for at := 0; at < len(content.Text); {
		line, _, _ := strings.Cut(content.Text[at:], "\n")
		m := leadIn.FindStringSubmatch(line + "\n")
		if m != nil && isSolutionTitle(m[1]) && (at == 0 || !unicode.IsLower(scan.FirstRune(m[1]))) {
			rest := line[min(len(m[0]), len(line)):]
			// A bare «Ответ:» asks the student for one. A bare «Решение» heads what follows.
			if !blank.MatchString(rest) || strings.Trim(rest, "*_ ") == "" && !asksForAnswer.MatchString(m[1]) && paragraph.NextSibling() != nil {
				s.refuseSolution(content.Offset(at), m[1])
			}
		}
		at += len(line) + 1
	}
}

var asksForAnswer = regexp.MustCompile(`(?i)ответ|answer|答案|^答`)

// headsSolution reports a heading whose section is a solution.
func (s *state) headsSolution(heading *ast.Heading) bool {
	line := s.span(segmentsOf(heading.Lines())...).Text
	title := textOfHTML(braces.ReplaceAllString(line, ""))
	if a, _ := attributesOf(heading); slices.ContainsFunc(a.classes, mentionsSolution) || isSolutionTitle(title) {
		return true
	}
	s.refuseMisspeltTitle(title, s.offsetOf(heading))
	return false
}

// namesSolution reports whether the line that opens a box makes it a withheld solution, and refuses one that nearly does.
func (s *state) namesSolution(opener string, offset int) bool {
	if !s.withholds() || mentionsSolution(opener) {
		return s.withholds()
	}
	for _, m := range boxName.FindAllStringSubmatch(opener, -1) {
		s.refuseNearSolution(m[1], offset)
	}
	return false
}

// boxName finds the first word of a line, and its classes.
var boxName = regexp.MustCompile(`(?:^\PL*(?:ad-)?|[{\s]\.)(\pL[\pL-]*)`)

func (s *state) withholdsCallout(c *callout) bool {
	if !s.withholds() {
		return false
	}
	title, offset := plainText(s.source, formulasAs{spell: asTeX}, c.FirstChild()), s.offsetOf(c)
	if c.kind != kindSolution && !mentionsSolution(title) && !s.namesSolution(c.marker, offset) {
		s.refuseMisspeltTitle(title, offset)
		return false
	}
	switch {
	case c.kind == kindSolution && c.ChildCount() == 1 && title == "" && c.NextSibling() != nil:
		s.fail(offset, "start each of its lines with >, or indent them in a box of MkDocs",
			"this solution is empty, so the text after it would be published")
	case c.kind != kindSolution && c.isMathematical() && !isSolutionTitle(title) && !s.withholding:
		s.warn(offset, "if it is none, give it another title", "this box has the word for a solution in its title, so it is withheld")
	}
	return true
}
