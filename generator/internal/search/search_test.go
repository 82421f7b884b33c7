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
)

var (
	testSections = []Section{
		{"ru/a/", "Правдоподобие", "", "Эта функция говорит о данных."},
		{"ru/a/#use", "Правдоподобие", "Применение", "🙂 Пользуясь правдоподобием, получаем несколько оце\u0301нок. Выбор\u00adка мала."},
		{"ru/b/", "Монета", "", "Априорное распределение задаёт вес. Метод максимального правдоподобия его не знает."},
		{"ru/b/#apart", "Монета", "Надёжность", "Распределение ошибок здесь не совсем такое, как априорное. Много выборок в интервале."},
		{"ru/b/#code", "Монета", "<b>Код</b>", `Ridge priors, naïve MAP, __proto__ и <img src=x onerror="f()">.`},
		{"zh/c/", "贝叶斯线性回归", "", "后验分布是正态的。"},
		{"zh/c/#ml", "贝叶斯线性回归", "点估计", "极大似然给出MLE，它忽略先验。熵不变。"},
		{"zh/d/", "其他", "", "然后进行实验。回归问题很常见，而且有很多人喜欢贝叶斯。目标𠮷。"},
	}
	testGlossary = []Term{
		{[]string{"prior", "априорное распределение", "先验"}},
		{[]string{"maximum likelihood", "максимальное правдоподобие", "极大似然", "最大似然"}},
		{[]string{"posterior distribution", "后验分布"}},
		{[]string{"…", ""}},
	}
)

const harness = `
const searcher = new Searcher(JSON.parse(indexJSON), stemmer);
const marked = (pieces) => pieces.map((piece) => (piece.marked ? "[" + piece.text + "]" : piece.text)).join("");
function urls(query) { return searcher.search(query).map((hit) => searcher.present(hit).url).join(" "); }
function first(query) {
  const result = searcher.present(searcher.search(query)[0]);
  return [result.lesson, marked(result.title), marked(result.snippet)].join("|");
}
function keys(text) { return JSON.stringify(unitsOf(text, stemmer).map((unit) => unit.keys)); }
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
	stemmer, err := os.ReadFile("../../../templates/third_party/stemmers/ru.js")
	must(err)
	script, err := os.ReadFile("../../../templates/js/searcher.js")
	must(err)
	quoted, err := json.Marshal(string(index))
	must(err)
	modules := bytes.ReplaceAll(fmt.Appendf(stemmer, "\n%s", script), []byte("export "), nil)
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
	call := browser(t, Build(testSections, testGlossary))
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
	long := Section{"ru/e/", "Длинный", "", strings.Repeat("начало ", 100) + "иголка" + strings.Repeat(" конец", 100)}
	call := browser(t, Build(append(slices.Clone(testSections), long), testGlossary))
	for query, want := range map[string]string{
		"выборок оценка": "Правдоподобие|Применение|🙂 Пользуясь правдоподобием, получаем несколько [оце\u0301нок]. [Выборка] мала.",
		"贝叶斯回归":          "|[贝叶斯]线性[回归]|后验分布是正态的。",
		"最大似然":           "贝叶斯线性回归|点估计|[极大似然]给出MLE，它忽略先验。熵不变。",
		"onerror":        `Монета|<b>Код</b>|Ridge priors, naïve MAP, __proto__ и <img src=x [onerror]="f()">.`,
		"иголки":         "|Длинный|… " + strings.Repeat("начало ", 7) + "[иголка]" + strings.Repeat(" конец", 24) + "…",
	} {
		if got := call("first", query); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", query, got, want)
		}
	}
}

func TestEmptyIndex(t *testing.T) {
	if got := browser(t, Build(nil, nil))("urls", "先验 prior"); got != "" {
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
				if !slices.ContainsFunc(keys(a), func(key string) bool { return slices.Contains(keys(b), key) }) {
					t.Errorf("%v and %v share nothing", keys(a), keys(b))
				}
			}
		}
	}
}

func TestGoAndTheBrowserAgreeOnWords(t *testing.T) {
	var words []string
	for root := range strings.FieldsSeq("выбор оцен правдоподоб вероятн чита дела сильн зна пал яче у ст") {
		for suffix := range strings.FieldsSeq("- к ок ек ост ующ авш енн ейш ал ен") {
			for ending := range strings.FieldsSeq("- а у е ы ь ью ями ием ого ыми ая ет ют ила ться вшись ите") {
				words = append(words, strings.ReplaceAll(root+suffix+ending, "-", ""))
			}
		}
	}
	call := browser(t, Build(nil, nil))
	for i, got := range strings.Fields(call("stems", strings.Join(words, " "))) {
		if want := stem(words[i]); got != want {
			t.Errorf("%s: the browser's stem is %s, and Go's %s", words[i], got, want)
		}
	}

	text := strings.Join(words, " ") + " Ёж ЙОД и\u0306од за\u0301мок Naïve İ ΛΌΓΟΣ ＭＡＰ x² ﬁt class priors L2 0,5 a_b " + strings.Repeat("да", 30)
	var got [][]string
	if err := json.Unmarshal([]byte(call("keys", text)), &got); err != nil {
		t.Fatal(err)
	}
	for i, spelling := range strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) }) {
		if want := keys(fold(spelling)); !slices.Equal(got[i], want) {
			t.Errorf("%s: the browser has %v, and Go %v", spelling, got[i], want)
		}
	}
}

func TestBuildIsDeterministic(t *testing.T) {
	if first, second := Build(testSections, testGlossary), Build(testSections, testGlossary); !bytes.Equal(first, second) {
		t.Error("two builds differ")
	}
}

func BenchmarkBuild(b *testing.B) {
	sections := slices.Repeat(testSections, 1000)
	for b.Loop() {
		Build(sections, testGlossary)
	}
}
