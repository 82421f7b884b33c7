package search

import (
	"maps"
	"slices"

	"urok/generator/internal/base/locale"
)

// Kind is a kind of numbered thing, which a query may name with its number: «теорема 2.1», “图 3.2”.
type Kind struct {
	Names  []string `json:"names"`
	Labels []string `json:"labels"` // as the text of sections has them, with {0} for the number
}

// kindNames are what readers call each kind, by the string that labels it in a lesson.
var kindNames = map[string][]string{
	"definition.title":  {"определение", "опр", "定义", "definition"},
	"theorem.title":     {"теорема", "定理", "theorem"},
	"lemma.title":       {"лемма", "引理", "lemma"},
	"corollary.title":   {"следствие", "推论", "corollary"},
	"proposition.title": {"утверждение", "предложение", "命题", "proposition"},
	"remark.title":      {"замечание", "注", "remark"},
	"algorithm.title":   {"алгоритм", "算法", "algorithm"},
	"problem.title":     {"задача", "问题", "problem"},
	"example.title":     {"пример", "例", "例题", "例子", "example"},
	"exercise.title":    {"упражнение", "упр", "задача", "习题", "练习", "exercise"},
	"figure.title":      {"рисунок", "рис", "график", "图", "figure", "fig"},
	"table.title":       {"таблица", "табл", "表", "表格", "table"},
	"equation.link":     {"формула", "уравнение", "式", "公式", "方程", "formula", "equation", "eq"},
}

// Kinds lists the kinds with their labels in all languages, as a site also shows lessons that only the other one has.
func Kinds(locales map[locale.Lang]*locale.Locale) []Kind {
	var kinds []Kind
	for _, key := range slices.Sorted(maps.Keys(kindNames)) {
		kind := Kind{Names: kindNames[key]}
		for _, lang := range locale.Langs {
			kind.Labels = append(kind.Labels, oneLine(locales[lang].T(key, "{0}")))
		}
		kind.Labels = slices.Compact(kind.Labels)
		kinds = append(kinds, kind)
	}
	return kinds
}
