package result

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/figure/chart"
)

// NotFinite is the reason for a value that is NaN or infinite. Like the estimator's, it has the string why.REASON.
const NotFinite estimator.Reason = "not_finite"

// Value is a named number, list or matrix.
type Value struct {
	Name     string
	LabelArg string           // fills {0} of the string value.NAME
	Term     chart.Role       // its linked term, if any
	Numbers  []float64        // NaN where null; a matrix by rows
	Why      estimator.Reason // for the nulls
	Index    *Index           // nil for a scalar
	Matrix   bool             // it is square, with the index for its columns too
	Inner    expression.Shape // of each element of the index, in any other matrix
	Meaning  expression.Meaning
	Precise  expression.Precise
	Absent   bool      // the list as a whole is null
	StdErrs  []float64 // of each number, if it was estimated from random draws; nil if it is exact
	// Bounded says that it is never negative, so that a number which its error hides is shown as "< 0.001", and not as 0.
	Bounded bool
	// LeastDigits is for a value whose first digits say nothing, as those of an R̂ of 1.004 do not.
	LeastDigits int

	// A value whose name is made at run time has no string, and one of these labels instead.
	Title               string
	Quantity, Statistic string // its row and column in a table of quantities; a list takes a row for each element
	Unlisted            bool   // only values= puts it in the table
}

// Index names the elements of lists. The lists that share one share a table.
type Index struct {
	Title    string
	Names    []string
	IsGroups bool // an expression reads the elements by these names
}

// Positions is the index 0, 1, …, n−1.
func Positions(n int) *Index {
	over := &Index{Names: make([]string, n)}
	for i := range n {
		over.Names[i] = strconv.Itoa(i)
	}
	return over
}

// Scalar is one number, which is null unless it is finite.
func Scalar(name string, x float64) Value { return List(name, nil, []float64{x}) }

// Maybe is one number, or the reason why there is none.
func Maybe(name string, x estimator.Maybe[float64]) Value {
	return MaybeList(name, nil, []estimator.Maybe[float64]{x})
}

// List is a number for each name of an index.
func List(name string, over *Index, xs []float64) Value {
	v := Value{Name: name, Index: over, Numbers: slices.Clone(xs)}
	for i, x := range xs {
		switch {
		case math.IsNaN(x) || math.IsInf(x, 0):
			v.Numbers[i], v.Why = math.NaN(), NotFinite
		case x == 0:
			v.Numbers[i] = 0 // not -0
		}
	}
	return v
}

// MaybeList is a [List] in which some numbers may be missing.
func MaybeList(name string, over *Index, xs []estimator.Maybe[float64]) Value {
	numbers := make([]float64, len(xs))
	var why estimator.Reason
	for i, x := range xs {
		numbers[i], why = OrNaN(x), cmp.Or(why, x.Reason)
	}
	v := List(name, over, numbers)
	v.Why = cmp.Or(why, v.Why)
	return v
}

// ListUnless is a [List], unless there is a reason why it is missing as a whole.
func ListUnless(name string, over *Index, xs []float64, why estimator.Reason) Value {
	if why == "" {
		return List(name, over, xs)
	}
	nulls := slices.Repeat([]float64{math.NaN()}, len(over.Names))
	return Value{Name: name, Index: over, Numbers: nulls, Why: why, Absent: true}
}

// Labelled returns v with the text for the slot in its label.
func (v Value) Labelled(arg string) Value {
	v.LabelArg = arg
	return v
}

// Of returns v with its linked term.
func (v Value) Of(term chart.Role) Value {
	v.Term = term
	return v
}

// Label names v in a table.
func (v Value) Label(loc *locale.Locale) string {
	switch {
	case v.Title != "":
		return v.Title
	case v.Quantity != "":
		return loc.T("figure.note", v.Quantity, v.Statistic)
	}
	return loc.T("value."+v.Name, v.LabelArg)
}

// StdErr is the standard error of element i, or 0.
func (v Value) StdErr(i int) float64 {
	if i >= len(v.StdErrs) || !(v.StdErrs[i] > 0) || math.IsInf(v.StdErrs[i], 0) {
		return 0
	}
	return v.StdErrs[i]
}

// Rounded returns element i as it is shown, and the unit of its last digit. That digit is never finer than the
// standard error supports: the unit is the power of ten nearest to two standard errors.
func (v Value) Rounded(i, digits int) (x, unit float64) {
	if math.IsNaN(v.Numbers[i]) {
		return math.NaN(), 0
	}
	x, unit = locale.Round(v.Numbers[i], digits)
	if stdErr := v.StdErr(i); stdErr > 0 {
		if supported := math.Pow10(int(math.Round(math.Log10(2 * stdErr)))); supported > unit {
			return Shortened(math.Round(v.Numbers[i]/supported) * supported), supported
		}
	}
	return x, unit
}

// Bound is a number of one digit that element i lies below, if that is all that is known of it.
func (v Value) Bound(i int) (bound float64, ok bool) {
	if x := v.Numbers[i]; 0 < x && x <= math.SmallestNonzeroFloat64 { // it has underflowed
		return estimator.Smallest, true
	}
	if x, _ := v.Rounded(i, 1); !v.Bounded || x != 0 || v.StdErr(i) == 0 {
		return 0, false
	}
	most := math.Abs(v.Numbers[i]) + 3*v.StdErr(i)
	unit := math.Pow10(int(math.Floor(math.Log10(most))))
	return Shortened(math.Ceil(most/unit-1e-9) * unit), true
}

// Text is element i as the language writes it, its bound, or a dash.
func (v Value) Text(i, digits int, loc *locale.Locale) string {
	if bound, ok := v.Bound(i); ok {
		return "<\u00a0" + loc.Number(bound, 1)
	}
	digits = max(digits, v.LeastDigits)
	x, _ := v.Rounded(i, digits)
	if math.IsInf(x, 0) { // rounding carried it past the greatest number
		x = v.Numbers[i]
	}
	return loc.Number(x, digits)
}

// Joined is the text of all the elements.
func (v Value) Joined(digits int, loc *locale.Locale) string {
	texts := make([]string, len(v.Numbers))
	for i := range texts {
		texts[i] = v.Text(i, digits, loc)
	}
	return strings.Join(texts, loc.Separator())
}

// Reason says in words why element i is null, or is "".
func (v Value) Reason(i int, loc *locale.Locale) string {
	if !math.IsNaN(v.Numbers[i]) {
		return ""
	}
	return Explain(v.Why, loc)
}

// Explain puts a reason in words.
func Explain(why estimator.Reason, loc *locale.Locale) string { return loc.T("why." + string(why)) }

// OrNaN is the number of x, or NaN if it has none.
func OrNaN(x estimator.Maybe[float64]) float64 {
	if x.Reason != "" {
		return math.NaN()
	}
	return x.Value
}

// Shortened is x without the digits that differ between processors.
func Shortened(x float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 13, 64), 64)
	return short
}
