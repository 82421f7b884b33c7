package scan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/typed"
)

var (
	solutionWord = regexp.MustCompile(`^(?:решени(?:[еяюий]|ем|я[мх]|ями)|ответ(?:[ауеы]|о[мв]|а[мх]|ами)?|` +
		`solutions?|answers?|解|解答|答案|题解|详解|解析|解法|答)$`)
	// A title that has only these beside the word still names nothing but a solution: «Ответы к задачам 1–3».
	titleFiller = regexp.MustCompile(`^(?:(?:задач|задани|упражнени|вопрос|пример|вариант|пункт|номер|указани|` +
		`домашн|контрольн|самостоятельн|работ|экзамен|зач[её]т|семинар|преподавател|учител|` +
		`полн|кратк|подробн|правильн|верн|эталонн|авторск|возможн|самопровер|перв|втор|трет|четв[её]рт)\pL*|` +
		`тест(?:[ау]|ам|ов)?|дз|показать|смотреть|на|для|ко|model|sample|suggested|correct|key|quiz|` +
		`(?:problem|exercise|question|task|homework|assignment|exam|test)s?|show|the|and|for|to|of|no|[ivx]+|\pL)$`)
	// Chinese has no spaces, so its words are set apart, and its fillers dropped, before a title is split.
	hanWords = func() *strings.Replacer {
		pairs := []string{"解答", " 解答 ", "答案", " 答案 ", "题解", " 题解 ", "详解", " 详解 "}
		for filler := range strings.FieldsSeq("标准 正确 详细 点击 展开 显示 查看 参考 习题 练习 问题 例题 试题 作业 测验 " +
			"考试 课后 思考 本章 本节 的 第 题 与 及 和 一 二 三 四 五 六 七 八 九 十") {
			pairs = append(pairs, filler, " ")
		}
		return strings.NewReplacer(pairs...)
	}()
	// Latin letters that look Cyrillic, as a word typed in two layouts has them.
	asCyrillic = strings.NewReplacer("a", "а", "b", "в", "e", "е", "h", "н", "o", "о", "p", "р", "t", "т")

	idOrAddress = regexp.MustCompile(`[#@][A-Za-z][^\s{}]*|\{#[^\s{}]+|\]\([^()]*\)|\\(?:eq)?ref(?:\{[^{}]*\})?`)
	titleBreak  = regexp.MustCompile(`[:：()（）—]|[.。]\s| - `)
)

func titleWords(title string) []string {
	title = hanWords.Replace(typed.Keyword(norm.NFKC.String(idOrAddress.ReplaceAllString(title, " "))))
	return strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isSolutionWord(word string) bool {
	return solutionWord.MatchString(word) || solutionWord.MatchString(asCyrillic.Replace(word))
}

// MentionsSolution reports a title that has the word for a solution or an answer: «Показать решение».
func MentionsSolution(title string) bool {
	return slices.ContainsFunc(titleWords(title), isSolutionWord)
}

// IsSolutionTitle reports a title that is only such a word and says which problem it is for, or has such a part:
// «Решение 2. Монета».
func IsSolutionTitle(title string) bool {
	return slices.ContainsFunc(titleBreak.Split(idOrAddress.ReplaceAllString(title, " "), -1), namesOnlySolution)
}

func namesOnlySolution(title string) bool {
	words := titleWords(title)
	// These two have other meanings, as in «Разбор выражений», and so count only in such a title.
	namesAnswers := func(word string) bool {
		return isSolutionWord(word) || slices.Contains([]string{"разбор", "ключ", "ключи"}, word)
	}
	isTopic := func(word string) bool { return !namesAnswers(word) && !titleFiller.MatchString(word) }
	return slices.ContainsFunc(words, namesAnswers) && !slices.ContainsFunc(words, isTopic)
}

var slipStart = regexp.MustCompile(`^(?:ре?ш|отв|оте|sol|ans|anw)`)

// SolutionSlip is the one word of a title, if it may be a slip for that for a solution, or "". «Сечение» and «Отчет»
// are as near as «Решенеи», but start as other words do.
func SolutionSlip(title string) string {
	words := slices.DeleteFunc(titleWords(title), titleFiller.MatchString)
	if len(words) == 1 && !isSolutionWord(words[0]) && slipStart.MatchString(words[0]) {
		return words[0]
	}
	return ""
}
