package chart

import (
	"slices"
	"strings"
	"testing"
)

func TestLongLabelsAreWhole(t *testing.T) {
	for _, label := range []string{strings.Repeat("后验，", 30), strings.Repeat("Ширина щели ", 12), strings.Repeat("w", 60), "x"} {
		lines := Plain(label).wrap(200)
		squeeze := strings.NewReplacer(" ", "").Replace
		if widest(lines) > 200 || squeeze(slices.Concat(lines...).String()) != squeeze(label) ||
			slices.ContainsFunc(lines, func(line RichText) bool { return line[0].rune == '，' }) {
			t.Errorf("%s wraps as %q", label, lines)
		}
		if l := (Panel{X: Axis{Label: label}, Y: Axis{Label: label}}).layout(russian); l.box.Size().Y < leastBoxHeight {
			t.Errorf("%s leaves a box of %v", label, l.box.Size())
		}
	}
	if got := textWidth("后验"); got != 2*fontSize {
		t.Errorf("two Han characters are %v wide", got)
	}
}

func TestEveryCategoryIsNamed(t *testing.T) {
	for _, c := range []struct {
		names   string
		slanted bool
	}{
		{"a,房间", false},
		{"a,Расстояние,Общая площадь квартиры", false},
		{"январь,февраль,март,апрель,май,июнь,июль,август,сентябрь,октябрь,ноябрь,декабрь", true},
	} {
		names := strings.Split(c.names, ",")
		axis := Panel{X: Axis{Names: names}}.layout(russian).xTicks
		var got []string
		for _, lines := range axis.labels {
			var words []string
			for _, line := range lines {
				words = append(words, line.String())
			}
			got = append(got, strings.Join(words, " "))
		}
		if !slices.Equal(got, names) || axis.slanted != c.slanted {
			t.Errorf("%s is shown as %q, slanted: %v", c.names, got, axis.slanted)
		}
	}
}
