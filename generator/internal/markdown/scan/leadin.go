package scan

import (
	"regexp"
	"strings"
	"unicode"
)

// lineStart is the markup and the signs before the first word of a line.
const lineStart = `^(?:<[^<>]*>|\\[a-z]+\{|[^\pL"«“\x60$<])*`

var (
	// leadIns capture what may be a label.
	leadIns = []*regexp.Regexp{
		// The first words of a line, up to a sign that would end one.
		regexp.MustCompile(lineStart + `(\pL[\pL\d\p{Zs}№]{0,40}?)(?:[*_=]*\s*[.:：。】]|[*_]{1,2}(?:\s|$)|</|\}|\s*$)`),
		// Any words in bold that open it: «**Решение (способ 1).**», “**解**设”.
		regexp.MustCompile(lineStart + `\*\*(\pL[^*]{0,40})\*\*`),
		// The word after the problem, on its line: «Найдите x. Ответ: 5», “求 x。解：”, «(ответ: 5)».
		regexp.MustCompile(`(?:[.?!$)]\s|[。？(（]|\^\[)[*_\s(（]*(Ответ|Решение|Answer|Solution)[*_]*[.:：]`),
		regexp.MustCompile(`(?:[.?$]\s|[。？！；，(（]|\^\[)[*_\s(（]*(答案?|解[答析]?)[*_]*[:：]`),
		regexp.MustCompile(`\([*_]*(ответ|answer)[*_]*:`),
	}
	// blank is what stands after «Ответ:» where the student is to write it.
	blank         = regexp.MustCompile(`^(?:[\s*_.:：…\\-]|</\w+>)*(?:$|[^\n]{0,40}?(?:<<answer|___))`)
	asksForAnswer = regexp.MustCompile(`(?i)ответ(?:$|[^ы])|answer(?:$|[^s])|^答`) // «Ответы» and “参考答案” head a key
)

// AnswerKeyName is the name of a table's column or row that is called «Ответ» and is filled in, or "".
// The corner cell does not count: a survey's table starts with «Ответ», and one of decisions with «Решение».
func AnswerKeyName(rows [][]string) string {
	for i := 1; i < len(rows); i++ {
		for column, cell := range rows[i] {
			switch {
			case column == 0, blank.MatchString(strings.Trim(cell, "?？—–")):
			case column < len(rows[0]) && IsSolutionTitle(rows[0][column]):
				return rows[0][column]
			case IsSolutionTitle(rows[i][0]):
				return rows[i][0]
			}
		}
	}
	return ""
}

// SolutionLeadIn finds the first label in a block of text that a solution follows, and returns "" if there is none.
// The block may have another after it, and that may be a formula.
func SolutionLeadIn(block string, hasNext, nextIsFormula bool) (label string, at int) {
	for line := range strings.Lines(block) {
		below := Head(block[at+len(line):], MaxAtom)
		for _, pattern := range leadIns {
			for _, m := range pattern.FindAllStringSubmatchIndex(line, -1) {
				label, rest := line[m[2]:m[3]], strings.TrimSpace(line[m[1]:])
				isAnswered := !blank.MatchString(rest)
				// A bare «Решение» heads whatever follows. A bare «Ответ:» asks the student, unless math follows.
				if isBare := strings.Trim(rest, "*_ ") == ""; isBare && asksForAnswer.MatchString(label) {
					isAnswered = below == "" && nextIsFormula || !blank.MatchString(below) && !HasWords(below)
				} else if isBare {
					isAnswered = below != "" || hasNext
				}
				isWrapped := at > 0 && unicode.IsLower(FirstRune(label)) && line[m[0]] != '('
				if isAnswered && !isWrapped && IsSolutionTitle(label) {
					return label, at + m[2]
				}
			}
		}
		at += len(line)
	}
	return "", 0
}
