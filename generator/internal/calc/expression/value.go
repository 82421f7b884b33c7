package expression

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
)

// MaxSize is the most numbers that a function may put in one value.
const MaxSize = 1_000_000

// Shape is the length of each axis: none for a number, one for a list, and rows and columns for a matrix.
// A list of matrices has three.
type Shape []int

// IsList reports whether the shape is that of anything but a single number.
func (s Shape) IsList() bool { return len(s) > 0 }

// Len counts the elements. It stops short of overflowing.
func (s Shape) Len() int {
	count := 1
	for _, length := range s {
		count = min(count*length, 1<<31-1)
	}
	return count
}

// Describe is the shape for a message: "a 2×3 matrix".
func (s Shape) Describe() string {
	switch len(s) {
	case 0:
		return "a single number"
	case 1:
		return fmt.Sprintf("a list of %d", s[0])
	case 2:
		return fmt.Sprintf("a %d×%d matrix", s[0], s[1])
	}
	return "an array of " + strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(s)), "[]"), " ", "×")
}

// Meaning is how the numbers of a value are read in square brackets.
type Meaning int

// The meanings.
const (
	Plain     Meaning = iota // positions, or labels of numbered groups; refused where they may be meant as a condition
	Condition                // 1 selects an element, and 0 leaves it out
	Drawn                    // as Plain, but never a condition, even if chance has made them all 0 and 1
	Position                 // positions even among numbered groups, as those of argmax are
)

// Layout is all that is known of a value without its numbers.
type Layout struct {
	Shape
	Groups  []string // the labels of a list that has an element for each group
	Meaning Meaning
}

// Value is a number, a list or a matrix, or else text in one of those shapes. Nothing changes it once it is made.
type Value struct {
	Layout
	Numbers []float64        // by rows; nil for text
	Words   []string         // the elements of text
	Why     estimator.Reason // for the numbers that are NaN, if there is a particular one
	Precise Precise
}

// Precise has the numbers of a value as a [Calculator] left them, for the expressions that read it by name.
// It is nil if float64 holds all that is known of them.
type Precise []number

// Scalar is the value of one number.
func Scalar(x float64) Value { return Value{Numbers: []float64{x}} }

// Vector is the value of a list.
func Vector(numbers []float64) Value { return Array(numbers, len(numbers)) }

// Array is the value of any shape.
func Array(numbers []float64, shape ...int) Value {
	return Value{Layout: Layout{Shape: shape}, Numbers: numbers}
}

// Texts is the value of a list of words.
func Texts(words []string) Value { return Value{Layout: shaped(len(words)), Words: words} }

func shaped(shape ...int) Layout { return Layout{Shape: shape} }

// Append adds the numbers of another value to one that is being made. The layout is left to the caller.
func (v *Value) Append(other Value) {
	if v.Precise != nil || slices.ContainsFunc(other.Precise, number.needsKeeping) {
		v.Precise = append(v.Precise, make(Precise, len(v.Numbers)+len(other.Numbers)-len(v.Precise))...)
		copy(v.Precise[len(v.Numbers):], other.Precise)
	}
	v.Numbers, v.Why = append(v.Numbers, other.Numbers...), cmp.Or(v.Why, other.Why)
}

// IsText reports whether the value has words in place of numbers.
func (v Value) IsText() bool { return v.Numbers == nil && v.Words != nil }

// With is the layout of two values combined element by element. A number combines with any shape.
func (l Layout) With(other Layout, offset int) (Layout, *diag.Fault) {
	switch {
	case !other.IsList():
		return Layout{Shape: l.Shape, Groups: l.Groups}, nil
	case l.IsList() && !slices.Equal(l.Shape, other.Shape):
		return Layout{}, unequal(offset, l, other)
	case l.Groups == nil:
		return Layout{Shape: other.Shape, Groups: other.Groups}, nil
	case other.Groups != nil && !slices.Equal(l.Groups, other.Groups):
		return Layout{}, diag.Faultf(offset, "these lists are over different groups").
			WithFix("look up each row's element: a[school] + b[year]")
	}
	return Layout{Shape: l.Shape, Groups: l.Groups}, nil
}

func unequal(offset int, a, b Layout) *diag.Fault {
	if len(a.Shape) > 1 || len(b.Shape) > 1 {
		fix := "they combine element by element, so their shapes must be equal; the matrix product is A @ B"
		if len(a.Shape) != len(b.Shape) {
			fix += ", and a list v in each row is outer(rep(1, len(A)), v)"
		}
		return diag.Faultf(offset, "%s and %s cannot be combined", a.Describe(), b.Describe()).WithFix(fix)
	}
	fault := diag.Faultf(offset, "lists of %d and %d elements cannot be combined", a.Len(), b.Len())
	if (a.Groups == nil) != (b.Groups == nil) {
		return fault.WithFix("one has an element for each group: look up each row's, as in theta[group]")
	}
	return fault.WithFix("lists combine element by element: give them the same length")
}

// Stacked is the layout of a list of items, which must all have one shape. Lists of lists are the rows of a matrix.
func Stacked(offset int, items ...Layout) (Layout, *diag.Fault) {
	stacked := Layout{Shape: append(Shape{len(items)}, items[0].Shape...), Meaning: items[0].Meaning}
	for _, item := range items {
		if !slices.Equal(item.Shape, items[0].Shape) {
			return Layout{}, diag.Faultf(offset, "the items of a list must have one shape, and these are %s and %s",
				items[0].Describe(), item.Describe()).WithFix("to join lists end to end, write concat(a, b)")
		}
		if item.Meaning != stacked.Meaning {
			stacked.Meaning = Plain
		}
	}
	return stacked, checkSize(offset, stacked.Shape)
}

func checkSize(offset int, shape Shape) *diag.Fault {
	if shape.Len() > MaxSize {
		return diag.Faultf(offset, "this would be %s, and the limit is %d numbers", shape.Describe(), MaxSize)
	}
	return nil
}

// GroupsOf lists the distinct labels in order of appearance, and the group of each row.
func GroupsOf(labels []string) (groups []string, ofRow []int) {
	places := map[string]int{}
	for _, label := range labels {
		if _, seen := places[label]; !seen {
			places[label], groups = len(groups), append(groups, label)
		}
		ofRow = append(ofRow, places[label])
	}
	return groups, ofRow
}
