package translation

import (
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

const russianData = "рост,вес,спорт\n158,52,бег\n164,66,борьба\n169,58,бег\n172,79,борьба\n175,66,бег\n181,88,борьба\n"

var toChinese = strings.NewReplacer("рост", "身高", "вес", "体重", "спорт", "运动", "бег",
	"跑步", "борьба", "摔跤",
	"янв", "1月", "фев", "2月", "мар", "3月", "метка", "MAP", "доля", "比例", "шанс", "几率", "выборка", "样本")

func driftOf(t *testing.T, texts, data [2]string) []diag.Problem {
	t.Helper()
	pair := Pair{Twins: map[locale.Lang]*Twin{}}
	for side, lang := range locale.Langs {
		file, l := compile(string(lang)+".md", texts[side], data[side])
		if diag.HasErrors(l.Problems) {
			t.Fatal(diag.Report(l.Problems))
		}
		pair.Twins[lang] = NewTwin(file, l)
	}
	return Drift(pair)
}

// Each directive is translated word for word, which is no drift. One slip in it or in its data then gives one warning.
func TestWordsMayBeTranslatedButNotWhatIsComputed(t *testing.T) {
	for _, c := range []struct{ directive, right, slip string }{
		{`plot data=d.csv layers=[points(рост, вес, label="метка")]`, "169,58", "169,59"},
		{`plot data=d.csv layers=[points(рост, вес, by=спорт)]`, "58,跑步", "58,摔跤"},
		{`plot data=d.csv layers=[histogram(рост, bins=[150,170,190])]`, "169", "171"},
		{`plot data=d.csv x=[150,190] layers=[curve("x"), vline("mean(рост)")]`, "169", "168"},
		{`plot data=d.csv x=[150,190] layers=[curve("x - mean(рост)")]`, "mean(身高)", "mean(体重)"},
		{`plot data=d.csv x=[0,1] ylim=[0,1] layers=[contour("x*y*mean(вес)", levels=[9,20])]`, "79", "78"},
		{`plot layers=[bars(["янв","фев","мар"], [31,28,31]), vline("фев", label="бег")]`, `vline("2月"`, `vline("3月"`},
		{`plot x=["янв","фев","мар"] y=[31,28,31] xlabel=доля`, "28", "29"},
		{`plot x=[0,3] layers=[curve("x", key=lik, label="доля"), text(1, 2, "метка")]`, "1, 2", "1, 2.5"},
		{`plot x=[0,3] layers=[curve("x", key=lik)]`, "lik", "prior"},
		{`table data=d.csv columns=[спорт,вес] labels=["бег","метка"]`, "52", "25"},
		{`calc id=c доля=0.2 шанс="доля/(1 - доля)"`, "1 - ", "1 + "},
		{`simulate id=выборка n=5 model="доля ~ uniform(0, 1); шанс ~ normal(доля, 0.2)"`, "0.2", "0.3"},
		{`posterior data=d.csv view=density(доля) model="доля ~ normal(60, 20); вес ~ normal(доля, 10)"`, "79", "78"},
		{`posterior data=d.csv view=intervals(шанс) method=mcmc model="доля ~ normal(60, 20); шанс[спорт] ~ normal(доля, 9); вес ~ normal(шанс[спорт], 10)"`, "58,跑步", "58,摔跤"},
		{`posterior y=[1,2] view=density(доля) model="доля ~ normal(0, 1); шанс = 2*доля; y ~ normal(доля, 1)"`, "density(比例", "density(几率"},
		{`calc data=d.csv доля="mean(вес[спорт == 'бег'])"`, "'跑步'", "'摔跤'"},
		{`calc доля=[[1,2],[3,4]] шанс="доля @ [1, 2]"`, "比例 @ [1, 2]", "[1, 2] @ 比例"},
		{`iterate data=d.csv model="t in 0..2; доля[0] = 0; доля[t+1] = доля[t] + вес[t]"`, "0..2", "0..1"},
		{`ridge data=d.csv x=рост target=вес sigma=1 tau=1`, "88", "89"},
	} {
		russian := "<<" + c.directive + ">>"
		chinese, chineseData := toChinese.Replace(russian), toChinese.Replace(russianData)
		if problems := driftOf(t, [2]string{russian, chinese}, [2]string{russianData, chineseData}); len(problems) > 0 {
			t.Errorf("translated: %s", diag.Report(problems))
		}
		if strings.Contains(chinese, c.right) {
			chinese = strings.Replace(chinese, c.right, c.slip, 1)
		} else {
			chineseData = strings.Replace(chineseData, c.right, c.slip, 1)
		}
		problems := driftOf(t, [2]string{russian, chinese}, [2]string{russianData, chineseData})
		if len(problems) != 1 {
			t.Errorf("%s with %s for %s has %d warnings", russian, c.slip, c.right, len(problems))
		}
	}
}
