package directive

import "urok/generator/internal/diag"

// Problem places the error at an offset of the text that holds its directive, unless it lies in a data file.
func (e Error) Problem(source *diag.Source, offset int) diag.Problem {
	if e.In != nil {
		return *e.In
	}
	return source.Errorf(offset, "%s", e.Message).WithFix(e.Fix)
}
