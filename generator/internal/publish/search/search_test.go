package search

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"modernc.org/quickjs"

	"urok/generator/internal/base/words"
)

var (
	testSections = []Section{
		{"ru/a/", "Правдоподобие", "", "Эта функция говорит о данных.", 0},
		{
			"ru/a/#use",
			"Правдоподобие",
			"Применение",
			"🙂 Пользуясь правдоподобием, получаем несколько оце\u0301нок. Выбор\u00adка мала.",
			0,
		},
		{"ru/b/", "Монета", "", "Априорное распределение задаёт вес. Метод максимального правдоподобия его не знает.", 2},
		{
			"ru/b/#apart",
			"Монета",
			"Надёжность",
			"Распределение ошибок здесь не совсем такое, как априорное. Много выборок в интервале.",
			2,
		},
		{"ru/b/#code", "Монета", "<b>Код</b>", `Ridge priors, naïve MAP, __proto__ и <img src=x onerror="f()">.`, 2},
		{"zh/c/", "贝叶斯线性回归", "", "后验分布是正态的。", 12},
		{"zh/c/#ml", "贝叶斯线性回归", "点估计", "极大似然给出MLE，它忽略先验。熵不变。", 12},
		{"zh/d/", "其他", "", "然后进行实验。回归问题很常见，而且有很多人喜欢贝叶斯。目标𠮷。", 0},
		{
			"ru/n/#first",
			"Номера",
			"Первая",
			"Теорема 2.1. Итог. По теореме равен (2.3) нулю. Рис. 2.10. Штраф L₁ даёт лассо.",
			0,
		},
		{
			"ru/n/#second",
			"Номера",
			"Вторая",
			"Теорема 2.10. В ней 2 части и 1 шаг, как в теореме Коши. Рис. 2.1. Доля 0,25 при Beta(3, 7).",
			0,
		},
		{"ru/g/#mixed", "Термины", "гамма-смешанный закон", "Его среднее имеет гамма-закон.", 0},
		{"ru/g/#plain", "Термины", "гамма-закон", "Для положительных величин.", 0},
		{"ru/g/#lasso", "Термины", "лассо", "Даёт нули при θ^(2.3).", 0},
		{"ru/l/", "Путь лассо", "", "Лассо, лассо и снова лассо.", 0},
		{"zh/n/#third", "编号", "选择的办法", "定理 3.1 众数的选择很主观。图 3.12 与岭回归。", 0},
	}
	testGlossary = []Term{
		{"prior", "априорное распределение", "先验"},
		{"maximum likelihood", "максимальное правдоподобие", "极大似然", "最大似然"},
		{"posterior distribution", "后验分布"},
		{"…", ""},
		{"regularisation", "регуляризация", "正则化"},
		{"lasso", "лассо", "L1 regularisation"},
		{"ridge regression", "гребневая регрессия", "岭回归"},
		{"logistic regression", "логистическая регрессия", "逻辑回归"},
	}
)

var testKinds = []Kind{
	{kindNames["theorem.title"], []string{"Теорема {0}.", "定理 {0}"}},
	{kindNames["figure.title"], []string{"Рис. {0}.", "图 {0}"}},
	{kindNames["equation.link"], []string{"({0})"}},
}

const harness = `
const searcher = new Searcher(JSON.parse(indexJSON), stemmer);
const marked = (pieces) => pieces.map((piece) => (piece.marked ? "[" + piece.text + "]" : piece.text)).join("");
function urls(query) { return searcher.search(query).map((hit) => present(searcher.index, hit).url).join(" "); }
function first(query) {
  const result = present(searcher.index, searcher.search(query)[0]);
  return [result.lesson, marked(result.title), marked(result.snippet)].join("|");
}
function keys(text) { return JSON.stringify(tokensOf(text, stemmer).map((token) => token.keys)); }
function stems(text) { return text.split(" ").map((word) => stemmer(word)).join(" "); }
`

// browser runs the shipped scripts on an index, and returns a caller of the harness's functions.
func browser(t *testing.T, index []byte) func(function, argument string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	vm, err := quickjs.NewVM()
	must(err)
	t.Cleanup(func() { vm.Close() })
	stemmer, err := os.ReadFile("../../../../templates/third_party/stemmers/ru.js")
	must(err)
	script, err := os.ReadFile("../../../../templates/js/searcher.js")
	must(err)
	snippets, err := os.ReadFile("../../../../templates/js/search_snippets.js")
	must(err)
	quoted, err := json.Marshal(string(index))
	must(err)
	modules := fmt.Appendf(stemmer, "\n%s\nconst present = (() => {%s\nreturn present; })();", script, snippets)
	modules = bytes.ReplaceAll(modules, []byte("export "), nil)
	program := fmt.Sprintf("%s\nconst indexJSON = %s;%s", modules, quoted, harness)
	_, err = vm.Eval(program, quickjs.EvalGlobal)
	must(err)
	return func(function, argument string) string {
		t.Helper()
		result, err := vm.Call(function, argument)
		must(err)
		return result.(string)
	}
}

func TestQueries(t *testing.T) {
	call := browser(t, Build(testSections, testGlossary, testKinds))
	for query, want := range map[string]string{
		"правдоподобие":  "ru/a/ ru/a/#use ru/b/",
		"ПРАВДОПОДОБИЕМ": "ru/a/ ru/a/#use ru/b/",
		"правдоп":        "ru/a/ ru/a/#use ru/b/",
		"выборка":        "ru/a/#use ru/b/#apart",
		"выборок":        "ru/b/#apart ru/a/#use",
		"оценка":         "ru/a/#use",
		"интервала":      "ru/b/#apart",
		"надежность":     "ru/b/#apart",
		"что такое вес?": "ru/b/",
		"naive ｍａｐ":      "ru/b/#code",

		"后验":    "zh/c/",
		"贝叶斯回归": "zh/c/ zh/d/",
		"熵":     "zh/c/#ml",
		"什么是熵":  "zh/c/#ml",
		"mle似然": "zh/c/#ml",
		"𠮷":     "zh/d/",
		"目的":    "",

		"最大似然":  "zh/c/#ml ru/b/",
		"先验":    "zh/c/#ml ru/b/ ru/b/#code",
		"prior": "ru/b/#code zh/c/#ml ru/b/",
		"априорного распределения": "ru/b/ ru/b/#code ru/b/#apart zh/c/#ml",
		"prior метод": "ru/b/",
		"posterior":   "zh/c/",

		"гамма-закон": "ru/g/#plain ru/g/#mixed",

		"Урок 2": "ru/b/",
		"第2课":    "ru/b/",
		"第十二课":   "zh/c/",
		"урок 3": "",

		"теорема 2.1":   "ru/n/#first ru/n/#second",
		"теоремы 2.10":  "ru/n/#second ru/n/#first",
		"рисунок 2.1":   "ru/n/#second",
		"формула (2.3)": "ru/n/#first",
		"定理2.1":         "ru/n/#first",
		"теорема2.1":    "ru/n/#first ru/n/#second",
		"定理 ２．１":        "ru/n/#first",
		"定理2。1":         "ru/n/#first",
		"урок2":         "ru/b/",
		"式2.3":          "ru/n/#first",
		"lasso":         "ru/g/#lasso ru/l/ ru/n/#first",
		"теорема 3.1":   "zh/n/#third",
		"图 3.1":         "zh/n/#third",
		"рис. 3.1":      "",
		"теорема 9.9":   "",
		"0.25":          "ru/n/#second",

		"如何选择众数":      "zh/n/#third",
		"为什么众数很主观？":   "zh/n/#third",
		"怎样确定众数":      "zh/n/#third",
		"确定众数":        "",
		"какая доля?": "ru/n/#second",
		"如何":          "",

		"L1-регуляризация": "ru/g/#lasso ru/l/ ru/n/#first",
		"l1正则化":            "ru/g/#lasso ru/l/ ru/n/#first",
		"регрессия":        "zh/c/ zh/d/ zh/n/#third",
		"distribution":     "zh/c/",
		"Beta(3,7)":        "ru/n/#second",
		"regression":       "zh/c/ zh/d/ zh/n/#third",

		"__proto__": "ru/b/#code", "constructor": "", "": "", `.*(\[`: "", "вес кошки": "", "\u0301": "",
	} {
		got := strings.Fields(call("urls", query))
		// The best hit is fixed, and the order of the rest is free.
		wanted := strings.Fields(want)
		if len(got) > 0 && len(wanted) > 0 {
			slices.Sort(got[1:])
			slices.Sort(wanted[1:])
		}
		if !slices.Equal(got, wanted) {
			t.Errorf("%q: got %v, want %v", query, got, wanted)
		}
	}
}

func TestSnippets(t *testing.T) {
	long := Section{"ru/e/", "Длинный", "", strings.Repeat("начало ", 100) + "иголка" + strings.Repeat(" конец", 100), 0}
	call := browser(t, Build(append(slices.Clone(testSections), long), testGlossary, testKinds))
	for query, want := range map[string]string{
		"выборок оценка": "Правдоподобие|Применение|🙂 Пользуясь правдоподобием, получаем несколько [оце\u0301нок]. [Выборка] мала.",
		"贝叶斯回归":          "|[贝叶斯]线性[回归]|后验分布是正态的。",
		"最大似然":           "贝叶斯线性回归|点估计|[极大似然]给出MLE，它忽略先验。熵不变。",
		"onerror":        `Монета|<b>Код</b>|Ridge priors, naïve MAP, __proto__ и <img src=x [onerror]="f()">.`,
		"иголки": "|Длинный|… " + strings.Repeat("начало ", 7) + "[иголка]" +
			strings.Repeat(" конец", 24) + "…",
	} {
		if got := call("first", query); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", query, got, want)
		}
	}
}

func TestEmptyIndex(t *testing.T) {
	if got := browser(t, Build(nil, nil, nil))("urls", "先验 prior"); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestFormsOfAWordShareAKey(t *testing.T) {
	for _, paradigm := range []string{
		"выборка выборок выборками", "оценка оценок оценке", "бросок броска бросков", "число чисел числами", "уровень уровня уровней",
		"ячейка ячеек", "палец пальца", "образец образцы", "ядро ядер", "интервал интервала интервалом", "система систем системой",
		"модель моделей", "ошибка ошибок", "prior priors",
	} {
		forms := strings.Fields(paradigm)
		for _, a := range forms {
			for _, b := range forms {
				if !slices.ContainsFunc(words.Keys(a), func(key string) bool { return slices.Contains(words.Keys(b), key) }) {
					t.Errorf("%v and %v share nothing", words.Keys(a), words.Keys(b))
				}
			}
		}
	}
}

func TestGoAndTheBrowserAgreeOnWords(t *testing.T) {
	var forms []string
	for root := range strings.FieldsSeq("выбор оцен правдоподоб вероятн чита дела сильн зна пал яче у ст") {
		for suffix := range strings.FieldsSeq("- к ок ек ост ующ авш енн ейш ал ен") {
			for ending := range strings.FieldsSeq("- а у е ы ь ью ями ием ого ыми ая ет ют ила ться вшись ите") {
				forms = append(forms, strings.ReplaceAll(root+suffix+ending, "-", ""))
			}
		}
	}
	call := browser(t, Build(nil, nil, nil))
	for i, got := range strings.Fields(call("stems", strings.Join(forms, " "))) {
		if want := words.Stem(forms[i]); got != want {
			t.Errorf("%s: the browser's stem is %s, and Go's %s", forms[i], got, want)
		}
	}

	text := strings.Join(forms, " ") +
		" Ёж ЙОД и\u0306од за\u0301мок Naïve İ ΛΌΓΟΣ ＭＡＰ x² ﬁt class priors L2 0,5 2.1.3. 4, 5 x.1 先验2 a_b " + strings.Repeat("да", 30)
	var got [][]string
	if err := json.Unmarshal([]byte(call("keys", text)), &got); err != nil {
		t.Fatal(err)
	}
	for i, word := range words.Split(text) {
		if !slices.Equal(got[i], word.Keys) {
			t.Errorf("%s: the browser has %v, and Go %v", word.Spelling, got[i], word.Keys)
		}
	}
}

func TestBuildIsDeterministic(t *testing.T) {
	first := Build(testSections, testGlossary, testKinds)
	if !bytes.Equal(first, Build(testSections, testGlossary, testKinds)) {
		t.Error("two builds differ")
	}
}

func BenchmarkBuild(b *testing.B) {
	sections := slices.Repeat(testSections, 1000)
	for b.Loop() {
		Build(sections, testGlossary, testKinds)
	}
}
