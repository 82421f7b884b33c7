package bibliography

import (
	"fmt"
	"html"
	"os"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

func read(tb testing.TB, text string) *Library {
	return Read(tb.Context(), diag.NewSource("r.bib", text))
}

func exports(tb testing.TB) string {
	tb.Helper()
	raw, err := os.ReadFile("testdata/exports.bib")
	if err != nil {
		tb.Fatal(err)
	}
	return string(raw)
}

func TestStandards(t *testing.T) {
	l := read(t, exports(t))
	if len(l.Problems) > 0 {
		t.Errorf("problems: %v", l.Problems)
	}
	const (
		title = `On \(\ell_1\) and \(L_2\): 50% of R&D in vivo costs $5?`
		doi   = "[10.1000/a_b](<https://doi.org/10.1000/a_b>)."
		url   = "[https://example.org/a_b?x=1&y=2](<https://example.org/a_b?x=1&y=2>)"
		stan  = "[https://example.org/~stan](<https://example.org/~stan>)"
	)
	for key, want := range map[string][2]string{
		"bishop_pattern_2006": {
			"Bishop C. M. Pattern Recognition and Machine Learning. 2nd ed. New York : Springer, 2006.",
			"Bishop C M. Pattern Recognition and Machine Learning[M]. 2nd ed. New York：Springer，2006.",
		},
		"zotero_math": {
			title + " / J.-P. Müller [et al.] // Journal of Machine Learning Research B. 2004. Vol. 5, no. 2. P. 267–288. DOI: " +
				doi + " URL: " + url + " (дата обращения: 05.01.2024).",
			"Müller J-P，van der Vaart A W，Dvořák A，et al. " + title +
				"[J/OL]. Journal of Machine Learning Research B，2004，5（2）：267-288. " + url + ". DOI:" + doi,
		},
		"гмурман2003теория": {
			"Гмурман В. Е. Теория вероятностей и математическая статистика. 9-е изд. М. : Высшая школа, 2003. 479 с.",
			"Гмурман В Е. Теория вероятностей и математическая статистика[M]. 9-е изд. Москва：Высшая школа，2003.",
		},
		"scholar2019": {
			`van Beethoven L., Barnes and Noble. A "quoted" paper — *really* // Proceedings of Things / ed. by A. Ng. PMLR, 2019. P. 1–9.`,
			`van Beethoven L，Barnes and Noble. A "quoted" paper — *really*[C]//Ng A. Proceedings of Things. PMLR，2019：1-9.`,
		},
		"JSJX202401001": {
			"贝叶斯方法综述 / 张三 [и др.] // 计算机学报. 2024. Т. 47, № 01. С. 1–20.",
			"张三，李四，王五，等. 贝叶斯方法综述[J]. 计算机学报，2024，47（01）：1-20.",
		},
		"1021.nh": {"谢一, 王小二. 先验的选择 : магистерская дис. 某大学, 2021.", "谢一，王小二. 先验的选择[D]. 某大学，2021."},
		"elibrary_123": {
			"Иванов И. И., Петров-Водкин П. П. О регуляризации // Вестник. 2015. № 3 (12). С. 10–15.",
			"Иванов И И，Петров-Водкин П П. О регуляризации[J]. Вестник，2015（3 (12)）：10-15.",
		},
		"sidorov": {"Сидоров И. П. Оценки : дис. … канд. физ.-мат. наук. Казань, 2010. 120 с.", "Сидоров И П. Оценки[D]. Казань，2010."},
		"site":    {"Stan. 2020. URL: " + stan + " (дата обращения: 01.02.2021).", "Stan[EB/OL]. （2020）[2021-02-01]. " + stan + "."},
		"script":  {"<script>. URL: javascript:alert(1).", "<script>[EB/OL]. javascript:alert(1)."},
	} {
		for i, lang := range []locale.Lang{locale.Russian, locale.Chinese} {
			if got := strings.ReplaceAll(html.UnescapeString(l.Work(key).Markdown(lang)), nbsp, " "); got != want[i] {
				t.Errorf("%s in %s:\n got %s\nwant %s", key, lang, got, want[i])
			}
		}
	}
	got := l.Work("script").Markdown(locale.Russian) + l.Work("scholar2019").Markdown(locale.Chinese)
	if strings.ContainsAny(
		got,
		"<*[",
	) {
		t.Errorf("text becomes markup: %s", got)
	}
}

// The Chinese forms are those of the CSL style of GB/T 7714-2025 by zotero-chinese.
func TestKindsOfWork(t *testing.T) {
	const address = "[https://e.org/](<https://e.org/>)"
	const arXiv = "[https://arxiv.org/abs/1312.6114](<https://arxiv.org/abs/1312.6114>)"
	for entry, want := range map[string][2]string{
		`@article{a, entrysubtype={newspaper}, author={丁一}, title={数字}, journal={日报}, date={2000-11-20}, pages={15}}`: {
			"丁一. 数字 // 日报. 20.11.2000. С. 15.", "丁一. 数字[N]. 日报，2000-11-20（15）.",
		},
		`@patent{a, holder={邓一}, title={节能器}, number={200610171314.3}, date={2006-12-13}}`: {
			"邓一. 节能器 : пат. 200610171314.3. 13.12.2006.", "邓一. 节能器：200610171314.3[P]. 2006-12-13.",
		},
		`@misc{a, type={Data set}, title={Rain}, version={1.0}, publisher={Zenodo}, year=2021, url={https://e.org/}}`: {
			"Rain : data set. Version 1.0. Zenodo, 2021. URL: " + address + ".",
			"Rain[DS/OL]. V1.0. Zenodo（2021）. " + address + ".",
		},
		`@online{a, title={Блог}, year=2012, month=may, day=3, urldate={2013-11-12}, url={https://e.org/}}`: {
			"Блог. 03.05.2012. URL: " + address + " (дата обращения: 12.11.2013).",
			"Блог[EB/OL]. （2012-05-03）[2013-11-12]. " + address + ".",
		},
		`@map{a, author={刘一}, title={政区图}, scale={1:170000}, address={武汉}, publisher={出版社}, year=2016}`: {
			"刘一. 政区图. 武汉 : 出版社, 2016.", "刘一. 政区图. 1:170000[CM]. 武汉：出版社，2016.",
		},
		`@archive{a, title={Letter}, date={1570-07-28}, url={https://e.org/}}`: {
			"Letter. 1570. URL: " + address + ".", "Letter[A/OL]. 1570-07-28. " + address + ".",
		},
		`@standard{a, author={委员会}, title={规则}, number={GB/T 1—2020}}`: {
			"委员会. 规则 : GB/T 1—2020.", "GB/T 1—2020\u2003规则[S].",
		},
		`@article{a, author={King, Jr., Ann}, title={Bayes}, journal={arXiv preprint arXiv:1312.6114}, year=2013}`: {
			"King A. Jr. Bayes. 2013. arXiv:1312.6114. URL: " + arXiv + ".",
			"King A Jr. Bayes[PP/OL]. arXiv（2013）. " + arXiv + ".",
		},
	} {
		for i, lang := range []locale.Lang{locale.Russian, locale.Chinese} {
			got := strings.ReplaceAll(html.UnescapeString(read(t, entry).Work("a").Markdown(lang)), nbsp, " ")
			if got != want[i] {
				t.Errorf("%s in %s:\n got %s\nwant %s", entry, lang, got, want[i])
			}
		}
	}
}

func TestLettersSpelledAsCommands(t *testing.T) {
	for latex, want := range map[string]string{
		`{\cyrchar\CYRSH}{\cyrchar\cyri}{\cyrchar\cyrr}\cyrya\cyre \cyrv`: "Ширяев",
		`\CYRYO\cyrzh{} \cyri{} \CYRSHCH\cyrery\cyrishrt`:                 "Ёж и Щый",
		`{\textalpha}-stable {\ensuremath{\Omega}} {\textpm}1`:            "α-stable Ω ±1",
		`\unknown{word}`: `\unknown word`,
	} {
		if got := toText(latex); got != want {
			t.Errorf("%s gives %q, want %q", latex, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	for field, want := range map[string]string{
		"Иванов, И. И., Петров, П. П.":                                             "Иванов И. И., Петров П. П.",
		"И.И. Иванов; Петров ПП и др.":                                             "Иванов И. И., Петров П. П. …",
		"Иван Петрович Сидоров":                                                    "Сидоров И. П.",
		"King, Jr., Martin Luther and ":                                            "King M. L. Jr.",
		"Martin Luther King Jr. and Steele, Guy L., Jr. and Henry Ford III":        "King M. L. Jr., Steele G. L. Jr., Ford H. III",
		"family=Berg, given=A. W., prefix=van der, useprefix=true and Smith, Jane": "van der Berg A. W., Smith J.",
		"given={Jean-Paul}, family={Roy}, suffix=Jr.":                              "Roy J.-P. Jr.",
		"Ann Lee, Bob Ray, Yu. Nesterov":                                           "Lee A., Ray B., Nesterov Yu.",
		`Mu\~noz, {\'A}lvaro AND Erd\H os, P`:                                      "Muñoz Á., Erdős P.",
		"张三 李四，王五,等":                                                               "张三, 李四, 王五 …",
		"周 志华 and {中国 科学院}":                                                        "周志华, 中国科学院",
	} {
		parsed := parseNames(field)
		got := strings.ReplaceAll(parsed.markdown(), nbsp, " ")
		if parsed.others {
			got += " …"
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", field, got, want)
		}
	}
}

func TestFaultsAreNotesAndSpareTheOtherEntries(t *testing.T) {
	l := read(t, "@book{a, title={A}}\n@book{b, title={B} year=1}\n@book{a, title={C}}\n@article{\nauthor={张三}}\n"+
		"@book{и\u0306, publisher=nowhere}\nme@example.org\n@book{open, title={{D}")
	var got []string
	for _, p := range diag.Sorted(l.Problems) {
		got = append(got, fmt.Sprintf("%s %d: %.32s", p.Severity, p.Line, p.Message))
	}
	want := `note 2: this entry cannot be read: token
note 3: the key "a" is repeated; the ent
note 4: this entry has no key, so it can
note 6: no @string defines nowhere, so i
note 8: this entry cannot be read: unter`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if len(l.ProblemsOf("a")) != 1 || len(l.ProblemsOf("й")) != 1 {
		t.Errorf("the problemsByKey are %v", l.problemsByKey)
	}
	if place, ok := l.Unreadable("b"); !ok || place != "r.bib:2:1" || strings.Join(l.Keys(), " ") != "a й" ||
		l.Work("a").title != "A" {
		t.Errorf("b is at %q; the keys are %q", place, l.Keys())
	}
}

func TestAnEntryCopiedFromAWebPage(t *testing.T) {
	l := read(t, "@book{a,\n\u00a0\u00a0title\u00a0=\u00a0{Раз\u00a0два},\n\u3000year=2003}")
	if len(l.Problems) > 0 || l.Work("a").title != "Раз два" || l.Work("a").year != "2003" {
		t.Errorf("got %+v, with %v", l.Work("a"), l.Problems)
	}
}

func FuzzValues(f *testing.F) {
	f.Add(`M{\"u}ller, J.-P. and $x$ \$y_1\$ 张三;И.И. Иванов`)
	f.Fuzz(func(t *testing.T, value string) {
		fields := map[string]string{}
		for name := range strings.FieldsSeq("author editor title edition pages url doi urldate volume") {
			fields[name] = strings.ToValidUTF8(value, "")
		}
		w := newWork(placedEntry{}, fields)
		if text := w.gost() + w.gbt(); strings.Contains(text, "\n\n") {
			t.Errorf("a description has paragraphs: %q", text)
		}
	})
}

// BenchmarkRead reads about a thousand entries.
func BenchmarkRead(b *testing.B) {
	text := strings.Repeat(exports(b), 90)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		read(b, text)
	}
}
