package dataset

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// unitWords are common units, in lower case, with the words that scale them.
var unitWords = strings.Fields(`м см мм км мкм нм дм га л мл г кг мг мкг т ц с сек мс мин ч час часы часов сут дн дни дней нед мес лет годы
	руб р коп долл тыс млн млрд шт чел ед балл баллы баллов раз град рад моль ммоль в мв кв а ма ом вт квт дж кдж н па кпа мпа гц кгц к ккал дб атм рт ст уд
	m cm mm km nm um µm μm ha l ml g kg mg t s sec ms min h hr hours d days yr years usd rub eur cny rmb pcs deg rad mol mmol
	v mv a ma ohm w kw j kj n pa kpa mpa hz khz k c f kcal db ppm bpm in ft lb mph mmhg
	米 厘米 毫米 千米 公里 平方米 立方米 亩 公顷 升 毫升 克 千克 公斤 毫克 斤 吨 秒 分 分钟 小时 天 岁 元 万元 亿元 美元 个 人 万人 件 次 度 摄氏度`)

// unitSign marks a unit whatever its words: brackets round it, or one of some signs.
var unitSign = regexp.MustCompile(`^[(\[（【].*[)\]）】]$|^[%‰°℃$€₽¥￥Ω]`)

func isUnit(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return unitSign.MatchString(text) || len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(unitWords, word) })
}

// areUnits reports a row with no number, in which at least half of the cells above the numbers of a typical row are units.
func areUnits(row, typical record) bool {
	filled, units := 0, 0
	for i, c := range row {
		if c.text != "" && !isMissing(c.text) && isNumber(typical.at(i).text) {
			if filled++; isUnit(c.text) {
				units++
			}
		}
	}
	return units > 0 && 2*units >= filled && row.count(isNumber) == 0
}

// head is the top of a table. It may have two rows: names and units, or names in two languages.
type head struct {
	names    record
	other    record // its cells also find their columns
	hasUnits bool   // other holds them
	line     int    // the last line of the head
}

// Heading is Names[i] with its unit, if the file has a row of them.
func (t *Table) Heading(i int) string {
	if !t.head.hasUnits {
		return t.Names[i]
	}
	unit := strings.Trim(tidy(t.head.other.at(t.columns[i].index).text), "()[]（）【】")
	if unit == "" || isMissing(unit) {
		return t.Names[i]
	}
	return t.Names[i] + " (" + unit + ")"
}

// newHead joins to the header that was found the row above or below it, if they belong together.
func newHead(header record, rows []record, typical record) head {
	h := head{names: header, line: header[0].line}
	at := slices.IndexFunc(rows, func(r record) bool { return r[0].line == h.line })
	if at+1 < len(rows) && areUnits(rows[at+1], typical) {
		h.other, h.line, h.hasUnits = rows[at+1], rows[at+1][0].line, true
		return h
	}
	if at == 0 || rows[at-1].count(isNumber) > 0 || rows[at-1].filled() < header.filled() || rows[at-1].filled() > len(typical) {
		return h
	}
	if h.other = rows[at-1]; areUnits(header, typical) && rows[at-1].filled() > 1 {
		h.names, h.other, h.hasUnits = h.other, h.names, true
	}
	return h
}
