package markdown

import (
	"slices"
	"strings"

	"urok/generator/internal/markdown/scan"
)

// The kinds of callout that are not shown as the others are.
const (
	KindSolution = "solution"
	kindProof    = "proof"
	KindPart     = "part" // a box of no known kind, or a tab
)

var (
	numberedCallouts = strings.Fields("definition theorem lemma corollary proposition remark algorithm example " +
		"exercise problem")
	calloutKinds = append([]string{"note", "tip", "important", "warning", "caution", KindSolution, kindProof},
		numberedCallouts...)
)

// otherNames lists for each kind the nearest ones of Obsidian, MkDocs and VitePress, its abbreviations,
// and its names in Russian and Chinese.
var otherNames = map[string]string{
	"note":        "abstract cite faq help info question quote seealso summary tldr todo примечание заметка 说明 笔记",
	"tip":         "check done hint success совет подсказка 提示",
	"important":   "важно 重要",
	"warning":     "attention внимание 注意",
	"caution":     "bug danger error fail failure missing осторожно 警告",
	KindSolution:  "answer answers sol solutions решение решения ответ ответы 解 解答 答案 参考答案",
	kindProof:     "pf prf доказательство 证 证明",
	"definition":  "def defn определение 定义",
	"theorem":     "thm теорема 定理",
	"lemma":       "lem лемма 引理",
	"corollary":   "cor следствие 推论",
	"proposition": "claim prop prp предложение утверждение 命题",
	"remark":      "rem rmk замечание 注 注记",
	"algorithm":   "алгоритм 算法",
	"example":     "exm пример 例 例子 例题",
	"exercise":    "exr упражнение 习题 练习",
	"problem":     "задача 问题",
}

var kindsByName = func() map[string]string {
	kinds := map[string]string{}
	for kind, names := range otherNames {
		for name := range strings.FieldsSeq(kind + " " + names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

// CalloutKind is the kind that a name stands for, or "".
func CalloutKind(name string) string { return kindsByName[strings.ToLower(name)] }

// titledKind is the kind that a title such as «Решение 2:» only names, or "".
func titledKind(title string) string {
	return CalloutKind(strings.Trim(title, " *.:：。0123456789"))
}

// IsMathematical reports the kinds whose name stays before an author's title, as in "Теорема 2.1. Байес".
func (c *Callout) IsMathematical() bool {
	return c.Class == kindProof || c.Class == KindSolution || slices.Contains(numberedCallouts, c.Class)
}

// FoldedClasses name a box that a reader opens.
var FoldedClasses = scan.SetOf("details dropdown spoiler")
