package translation

import (
	"fmt"
	"strings"
	"testing"
)

func TestWaysToSayANumber(t *testing.T) {
	says := func(text, digits string) bool {
		return numbersOf([]*Section{{Paragraphs: []Paragraph{{Text: text}}}}).covers(numbersIn(digits)[0])
	}
	for _, same := range [][2]string{
		{"сто двадцать пять", "125"}, {"двести тысяч", "200,000"}, {"трёх", "3"}, {"половина", "50%"}, {"十五", "15"}, {"三万五千", "35 000"},
		{"170亿", "17Млрд"}, {"1,3 миллиона", "130万"}, {"1,500", "1500"}, {"1,500", "1.5"}, {"1 и 2", "1,2"}, {"80-е", "1980年代"}, {"0.50", "0,5"},
	} {
		if !says(same[0], same[1]) {
			t.Errorf("%s does not say %s", same[0], same[1])
		}
	}
	for _, different := range [][2]string{{"двадцать пять", "52"}, {"十五", "50"}, {"1.5", "15"}, {"0,25", "0.52"}, {"17亿", "17000"}, {"1、5", "1.5"}} {
		if says(different[0], different[1]) {
			t.Errorf("%s says %s", different[0], different[1])
		}
	}
}

// BenchmarkNotes has twins that share no number and no formula, which is the most work.
func BenchmarkNotes(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		var texts [2]strings.Builder
		for side := range texts {
			for i := range count {
				fmt.Fprintf(&texts[side], "%d $x_{%d}+%d$\n\n", 2*(count+i)+side, i, side)
			}
		}
		p := pair("a", texts[0].String(), texts[1].String())
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				Notes(p, "", NewGlossary(nil))
			}
		})
	}
}
