package directive

import (
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/result"
)

// Varies reports whether the figure may be another in each variant of its lesson: it draws random numbers,
// or reads the variant's number or a figure that varies.
func (f *Figure) Varies() bool { return f.varies }

// variantFigure holds the number of a variant, so that expressions read it as they read any other value.
func variantFigure(variant int) *Figure {
	only := frame{Result: result.Result{Values: []result.Value{result.Scalar(bind.VariantName, float64(variant))}}}
	return &Figure{ID: bind.LessonID, spec: &catalogue.Spec{}, varies: true, frames: []frame{only}}
}
