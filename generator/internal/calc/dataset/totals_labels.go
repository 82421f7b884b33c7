package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// summary is what a label says that its row holds.
type summary int

const (
	noSummary    summary = iota
	certainTotal         // no observation has such a label
	sum
	mean
	spread
	median
	extreme
	count
	unlabelled // the last row, with an empty first cell
)

// summaryLabels are in lower case, without spaces or punctuation.
var summaryLabels = byWord(map[summary]string{
	certainTotal: "итого всего общийитог grandtotal subtotal 合计 总计 小计 共计 总和",
	sum:          "итог итоги сумма суммарно вцелом все total totals sum overall all σ ∑ 汇总 求和 总数 总量 总额 总分 全部 总体 全体 全国 全班",
	mean:         "среднее средняя средний средние средн сред ср срзнач всреднем mean average avg 平均 平均值 平均数 平均分 均值",
	spread: "стоткл стандоткл стандотклон стандартноеотклонение стотклонение стандотклонение среднеквадратичноеотклонение " +
		"среднеквадратическоеотклонение ско отклонение дисперсия дисп стошибка стандартнаяошибка " +
		"sd std stdev stddev standarddeviation variance var se sem 标准差 标准偏差 方差 标准误",
	median:  "медиана median 中位数 中值",
	extreme: "мин минимум минимальное макс максимум максимальное min minimum max maximum 最小 最小值 最低 最大 最大值 最高",
	count:   "количество колво число счет счёт count n 计数 个数 数量 样本量",
})

// middleGrades may be means, unless other grades stand beside them.
var middleGrades = strings.Fields("среднее средняя средний средние average")

var grades = strings.Fields("высшее высокое высокая высокий низшее низкое низкая низкий начальное основное неполное " +
	"малое малая малый мелкое мелкий большое большая большой крупное крупный младший старший лёгкое легкое слабое сильное " +
	"low high poor good excellent small large")

func byWord(lists map[summary]string) map[string]summary {
	words := map[string]summary{}
	for kind, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = kind
		}
	}
	return words
}

func labelWords(text string) []string {
	const longest = 120
	if len(text) > longest {
		return nil
	}
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return isBlank(r) || unicode.IsPunct(r) })
}

// summaryOf reads a label: all of it, or else its first or last word, as in «Итого за май» and «Москва Итог».
func summaryOf(text string) summary {
	words := labelWords(text)
	if len(words) == 0 {
		return noSummary
	}
	if whole := summaryLabels[strings.Join(words, "")]; whole != noSummary {
		return whole
	}
	kind := cmp.Or(summaryLabels[words[0]], summaryLabels[words[len(words)-1]])
	switch {
	case kind == certainTotal && words[0] != "итого" && !slices.Contains([]string{"по", "за"}, words[1]): // «Всего один»
		return sum
	case kind == count:
		return noSummary
	case kind == noSummary && hanTotal.MatchString(text):
		return sum
	}
	return kind
}

// hanTotal ends a label such as 一月合计, which has no spaces between its words.
var hanTotal = regexp.MustCompile(`(合计|总计|小计|汇总)$`)
