package content

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var (
	digitRun = regexp.MustCompile(`[0-9]+`)
	// Han numerals count only in an ordinal, 第十二章: elsewhere they begin ordinary words.
	hanOrdinal = regexp.MustCompile(`第[零一二三四五六七八九十百]+`)
	hanDigits  = []rune("零一二三四五六七八九")
)

// naturalKey sorts as people expect: 2 before 10, 第二章 before 第十章, ё after е, in any letter case.
// It folds only widths, and not signs as package typed does: the order gives lessons their numbers, which must not change.
func naturalKey(name string) string {
	name = strings.ReplaceAll(strings.ToLower(width.Fold.String(name)), "ё", "е\uffff")
	name = hanOrdinal.ReplaceAllStringFunc(name, func(ordinal string) string {
		return "第" + strconv.Itoa(hanNumber(strings.TrimPrefix(ordinal, "第")))
	})
	return digitRun.ReplaceAllStringFunc(name, func(digits string) string {
		digits = strings.TrimLeft(digits, "0")
		return fmt.Sprintf("%04d%s", len(digits), digits)
	})
}

func hanNumber(numeral string) int {
	total, digit := 0, 0
	for _, r := range numeral {
		switch r {
		case '百':
			total, digit = total+100*max(digit, 1), 0
		case '十':
			total, digit = total+10*max(digit, 1), 0
		default:
			digit = 10*digit + slices.Index(hanDigits, r)
		}
	}
	return total + digit
}
