package posterior

import (
	"context"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
)

// ViewKind is a way to draw a posterior.
type ViewKind string

// The views.
const (
	DensityView   ViewKind = "density"
	LaplaceView   ViewKind = "laplace" // a density with its normal approximation
	JointView     ViewKind = "joint"
	IntervalsView ViewKind = "intervals"
	FitView       ViewKind = "fit"
	TraceView     ViewKind = "trace"
	CheckView     ViewKind = "check" // the data against replicates
	GraphView     ViewKind = "graph" // the model's own diagram
)

// View asks for one picture.
type View struct {
	Kind ViewKind
	// Column is what the view fit runs over. It is one of [Model.Reads].
	Column string
	Picks  []Pick
}

// Pick is a quantity, or one element of it.
type Pick struct {
	Name    string
	Element string // a group's label, or a position from 0; "" for the whole
}

// ViewError is what is wrong with one of the requested views.
type ViewError struct {
	View         int // its index in the request
	Message, Fix string
}

func (e *ViewError) Error() string { return e.Message }

// Picture is the numbers that a view draws. Which fields are set depends on its kind.
type Picture struct {
	View
	// Shown has each number that the view shows.
	Shown []Shown
	// Curve is a density, or with IsMass the chance of each whole number. Prior and Likelihood share its X, if they are known.
	Curve             XY
	IsMass            bool
	Prior, Likelihood []float64
	From, To          float64 // the part of a density that is worth showing
	// Points are the draws of a joint view, or the data of a fit.
	Points  XY
	Regions *Regions
	// Low and High are the band of a fit, about Curve. IsRandom says that it holds the noise too, and Observed names the data.
	Low, High []float64
	IsRandom  bool
	Observed  string
	// Traces is by shown number, chain and draw.
	Traces    [][][]float64
	Check     *Check
	Structure []model.Vertex
}

// XY is points by their coordinates.
type XY struct{ X, Y []float64 }

// Shown is one element of a quantity. It is the only element, 0, of a single number.
type Shown struct {
	Name    string
	Element int
}

// Limits on what one view shows.
const (
	maxIntervals = 100
	maxTraces    = 8
)

func (s viewer) checkViews(views []View) error {
	for i, view := range views {
		if fault := s.checkView(s.completed(view)); fault != nil {
			return &ViewError{i, fault.Message, fault.Fix}
		}
	}
	return nil
}

// completed gives a check that picks nothing the first data.
// It gives any other such view all the unknowns or, if there are none, all that the model defines.
func (s viewer) completed(view View) View {
	if len(view.Picks) > 0 || view.Kind == GraphView {
		return view
	}
	for _, statement := range s.Statements {
		if view.Kind == CheckView && (statement.Role == model.Observed || !s.Observes()) {
			return View{Kind: CheckView, Picks: []Pick{{Name: leftSide(statement)}}}
		}
	}
	for _, statement := range s.Statements {
		if slices.Contains(s.Unknowns, statement) || len(s.Unknowns) == 0 && statement.Role != model.Observed {
			view.Picks = append(view.Picks, Pick{Name: statement.Name})
		}
	}
	return view
}

func (s viewer) checkView(view View) *diag.Fault {
	switch {
	case view.Kind == GraphView:
		return s.checkGraph(view)
	case view.Kind == CheckView:
		_, _, fault := s.checked(view)
		return fault
	case len(view.Picks) == 0:
		return diag.Faultf(0, "the model has no quantity to draw")
	case view.Kind == FitView && view.Picks[0].Element != "":
		return diag.Faultf(0, "%s does not depend on %s", view.Picks[0].Name, view.Column).
			WithFix("define the curve in the model, as in mu = a + b*" + view.Column)
	case view.Kind == FitView:
		_, fault := s.CurveOf(view.Picks[0].Name, view.Column, []float64{0, 1})
		return fault
	}
	shown, fault := s.shown(view)
	if fault != nil {
		return fault
	}
	count := len(shown)
	example := "pick one element, as in " + view.Picks[0].Name + "[0]"
	switch {
	case (view.Kind == DensityView || view.Kind == LaplaceView) && count != 1:
		return diag.Faultf(0, "%s shows one number, not %d", view.Kind, count).WithFix(example + ", or use intervals(…)")
	case view.Kind == JointView && count != 2:
		return diag.Faultf(0, "joint shows two numbers, not %d", count).WithFix("write joint(a, b), or " + example)
	case view.Kind == IntervalsView && count > maxIntervals:
		return diag.Faultf(0, "intervals shows at most %d numbers, not %d", maxIntervals, count).WithFix(example)
	case view.Kind == TraceView && count > maxTraces:
		return diag.Faultf(0, "trace shows at most %d numbers, not %d", maxTraces, count).WithFix(example)
	case view.Kind == TraceView && !s.IsSampled():
		return diag.Faultf(0, "this model is solved without sampling, so it has no chains to trace").
			WithFix("add method=mcmc")
	}
	return nil
}

// shown lists the numbers that a view picks.
func (s viewer) shown(view View) (shown []Shown, fault *diag.Fault) {
	for _, pick := range view.Picks {
		picked, fault := s.Find(pick.Name)
		if fault != nil {
			return nil, fault
		}
		v := s.Values[picked]
		if !s.IsSummarised(picked) {
			return nil, diag.Faultf(0, "%s has %d elements, and only lists of up to %d are summarised", pick.Name, v.Size,
				inference.MaxSummarised).WithFix("draw it with fit(COLUMN, " + pick.Name + ")")
		}
		if pick.Element == "" {
			for element := range v.Size {
				shown = append(shown, Shown{pick.Name, element})
			}
			continue
		}
		element, ok := v.Element(pick.Element)
		if !v.IsList() {
			return nil, diag.Faultf(0, "%s is one number, not a list", pick.Name)
		} else if !ok {
			return nil, diag.Faultf(0, "%s has no element %s", pick.Name, pick.Element).WithFix(v.DescribeRows())
		}
		shown = append(shown, Shown{pick.Name, element})
	}
	return shown, nil
}

func (s viewer) nodeOf(shown Shown) *autodiff.Node {
	return autodiff.Gather(s.Values[s.Named[shown.Name]].Node, shown.Element)
}

// defaultViews shows the unknowns or, if there are none, the predictions.
func (s viewer) defaultViews(report *inference.Report) []View {
	for _, role := range []model.Role{model.Unknown, model.Prediction, model.Derived} {
		view := View{Kind: IntervalsView}
		for _, q := range report.Quantities {
			if q.Role != role {
				continue
			}
			// Of a long list only the start is shown.
			for element := range min(len(q.Elements), mostListedElements, maxIntervals-len(view.Picks)) {
				pick := Pick{Name: q.Name}
				if q.IsList() {
					pick.Element = q.Subscript(element)
				}
				view.Picks = append(view.Picks, pick)
			}
		}
		switch len(view.Picks) {
		case 0:
			continue
		case 1:
			view.Kind = DensityView
		case 2:
			view.Kind = JointView
		}
		return []View{view}
	}
	return nil
}

// compute fills in the numbers of a picture whose view is set.
func (s viewer) compute(ctx context.Context, p *Picture, level float64) error {
	switch p.Kind {
	case FitView:
		return s.computeFit(ctx, p, level)
	case CheckView:
		return s.computeCheck(ctx, p, level)
	case GraphView:
		p.Structure = s.Structure()
		return nil
	}
	p.Shown, _ = s.shown(p.View) // checkViews has passed it
	switch p.Kind {
	case DensityView, LaplaceView:
		return s.computeDensity(ctx, p)
	case JointView:
		return s.computeJoint(ctx, p)
	case TraceView:
		return s.computeTraces(ctx, p)
	}
	return nil
}
