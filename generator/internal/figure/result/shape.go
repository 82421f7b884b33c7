package result

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/calc/expression"
)

// Of is what an expression gives, as a value under the author's own name.
func Of(name string, computed expression.Value) Value {
	v := List(name, nil, computed.Numbers).Shaped(computed.Layout)
	v.Title, v.Precise = name, computed.Precise
	if v.Why != "" {
		v.Why = cmp.Or(computed.Why, v.Why)
	}
	isDefined := func(x float64) bool { return !math.IsNaN(x) }
	v.Absent = v.Index != nil && !slices.ContainsFunc(v.Numbers, isDefined) &&
		(v.Why == expression.Singular || v.Why == expression.NotPositiveDefinite)
	return v
}

// Shaped returns v with an index of its own for a layout.
func (v Value) Shaped(layout expression.Layout) Value {
	v.Meaning = layout.Meaning
	switch {
	case layout.Groups != nil:
		v.Index = &Index{Names: layout.Groups, IsGroups: true}
	case layout.IsList():
		v.Index = Positions(layout.Shape[0])
	}
	if len(layout.Shape) > 1 {
		v.Inner = layout.Shape[1:]
	}
	return v
}

// Layout is how an expression sees the value. One that is marked as a Matrix is the list that JSON has.
func (v Value) Layout() expression.Layout {
	layout := expression.Layout{Meaning: v.Meaning}
	if v.Index == nil {
		return layout
	}
	layout.Shape = append([]int{len(v.Index.Names)}, v.Inner...)
	if v.Matrix {
		layout.Shape = []int{len(v.Numbers)}
	}
	if v.Index.IsGroups {
		layout.Groups = v.Index.Names
	}
	return layout
}

// Subscript is what stands in square brackets to read element i of a list or a matrix.
func (v Value) Subscript(i int) string { return v.Layout().Subscript(i) }

// ShareIndexes gives one index to the values whose elements have the same names, so that they stand side by side.
func ShareIndexes(values []Value) {
	for i, v := range values {
		at := slices.IndexFunc(values[:i], func(earlier Value) bool {
			return v.Index != nil && earlier.Index != nil && earlier.Index.IsGroups == v.Index.IsGroups &&
				slices.Equal(earlier.Index.Names, v.Index.Names)
		})
		if at >= 0 {
			values[i].Index = values[at].Index
		}
	}
}
