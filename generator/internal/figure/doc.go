// Package figure is the wing that turns a directive, such as <<map s=7 f=3>>, into a drawing and a table.
//
// The catalogue has a spec for each directive. Binding fills its typed parameters from the arguments. Computing gives
// a result: named values, and a function that draws. A chart is panels of layers, drawn as SVG. A sweep is an
// argument with several values, and a frame is the result at one of them. A quantity is one number that prose shows
// by <<value>>, or asks for by <<answer>>.
package figure
