package directive

import (
	"html/template"
	"math"
	"slices"

	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// View is the data of the template "figure-body": all that a figure holds but its caption.
type View struct {
	IDPrefix string // of the controls' ids
	Frames   []FrameView
	Legend   []LegendItem // when one serves all the frames
	Widget   *result.Widget
	Sweep    *result.Slider

	// Tables are the values. For a sweep they are those of all frames, and FrameTables those of each.
	Tables      Tables
	FrameTables []Tables
}

// FrameView is the panels of a figure, or of one frame of a sweep.
type FrameView struct {
	Heading string // in a sweep
	Sample  bool   // shown where there is no slider
	Panels  []template.HTML
	Legend  []LegendItem // when the frames' legends differ
}

// LegendItem names a curve.
type LegendItem struct {
	Swatch, Label template.HTML
	Key           string
}

// View returns the figure's body for a page, on which idPrefix makes its ids unique.
func (f *Figure) View(idPrefix string) View {
	if f.Failed() {
		return View{}
	}
	view := f.body()
	view.IDPrefix = idPrefix + f.ID + ":"
	return view
}

func (f *Figure) newView() (view View) {
	if f.drawn() {
		view.Frames, view.Legend = f.frameViews()
	}
	view.Widget = f.widget()
	if f.slides() {
		view.Sweep = &result.Slider{Name: f.swept, Label: f.loc.T("sweep.label", f.swept), Max: len(f.frames) - 1}
	}
	switch {
	case f.Show == ShowFigure || f.Show == ShowNone:
	case len(f.frames) == 1:
		view.Tables = f.tables(f.frames[0].Result)
	default:
		view.Tables = f.overview()
		if f.slides() {
			for _, frame := range f.frames {
				view.FrameTables = append(view.FrameTables, f.tables(frame.Result))
			}
		}
	}
	return view
}

func (f *Figure) frameViews() (views []FrameView, legend []LegendItem) {
	frames, samples := f.charts(), f.samples()
	shared := chart.SameLegend(frames)
	for i, frame := range frames {
		view := FrameView{Heading: frame.Heading, Sample: slices.Contains(samples, i)}
		for _, panel := range frame.Panels {
			view.Panels = append(view.Panels, template.HTML(panel.SVG(f.loc)))
		}
		if !shared {
			view.Legend = legendItems(frame)
		}
		views = append(views, view)
	}
	if shared {
		legend = legendItems(frames[0])
	}
	return views, legend
}

// samples picks the frames that stand side by side where there is no slider: up to four, evenly spread.
func (f *Figure) samples() (picked []int) {
	n := min(len(f.frames), 4)
	step := float64(len(f.frames)-1) / float64(max(n-1, 1))
	for i := range n {
		picked = append(picked, int(math.Round(float64(i)*step)))
	}
	return picked
}

func legendItems(frame chart.Frame) (items []LegendItem) {
	for _, item := range chart.Legend(frame.Panels) {
		items = append(items, LegendItem{template.HTML(item.SVG()), template.HTML(item.Text.HTML()), item.Key})
	}
	return items
}
