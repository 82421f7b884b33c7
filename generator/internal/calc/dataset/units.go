package dataset

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// unitWords are common units, in lower case, with the words that scale them and those that head a row of them.
var unitWords = strings.Fields(`
	м см мм км мкм нм дм га л мл г кг мг мкг т ц с сек мс мин ч час часы часов сут дн дни дней нед мес лет годы
	руб р коп долл тыс млн млрд шт чел ед балл баллы баллов раз град рад моль ммоль в мв кв а ма ом вт квт дж
	кдж па кпа мпа гц кгц к ккал дб атм рт ст уд m cm mm km nm um µm μm ha l ml g kg mg t s sec ms min h hr
	hours d days yr years usd rub eur cny rmb pcs deg rad mol mmol v mv a ma ohm w kw j kj n pa kpa mpa hz khz k
	c f kcal db ppm bpm in ft lb mph mmhg 米 厘米 毫米 千米 公里 平方米 立方米 亩 公顷 升 毫升 克 千克 公斤 毫克
	斤 吨 秒 分 分钟 小时 天 岁 元 万元 亿元 美元 个 人 万人 件 次 度 摄氏度 изм единица единицы unit units 单位`)

const unitSigns = "%‰°℃$€₽¥￥Ω"

// unitPowers are the digits that a unit may hold, as м2, s^-1 and 1/с do.
var unitPowers = regexp.MustCompile(`(\pL)(?:\^?-?[123])|^1/`)

func isUnit(text string) bool {
	text = unitPowers.ReplaceAllString(strings.Trim(text, brackets), "$1")
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	unknown := func(word string) bool { // Н is a newton, but н marks a student who was absent
		return word != "Н" && !slices.Contains(unitWords, strings.ToLower(word))
	}
	return (len(words) > 0 || strings.ContainsAny(text, unitSigns)) && !isMissing(text) &&
		!strings.ContainsFunc(text, unicode.IsDigit) && !slices.ContainsFunc(words, unknown)
}

const brackets = "()[]（）【】"

// areUnits reports a row that holds nothing but units and dashes, with a unit above a number of the typical row.
func areUnits(r, header, typical row) bool {
	aboveNumber := false
	for field, text := range r.cells {
		if isUnit(text) && text != header.at(field) {
			aboveNumber = aboveNumber || isNumber(typical.at(field))
		} else if strings.Trim(text, "-–—") != "" && text != header.at(field) { // a heading may be merged with it
			return false
		}
	}
	return aboveNumber
}

// Heading is Names[i] with its unit, if the file has a row of them.
func (t *Table) Heading(i int) string {
	if unit := t.units.at(t.columns[i].field); isUnit(unit) {
		return t.Names[i] + " (" + strings.Trim(tidy(unit), brackets) + ")"
	}
	return t.Names[i]
}
