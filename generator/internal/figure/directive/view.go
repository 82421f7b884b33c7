package directive

import (
	"html/template"
	"slices"

	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// View is the data of the template "figure-body": all that a figure holds but its caption.
type View struct {
	IDPrefix string       // of the controls' ids
	FilesURL string       // of the figure's files, without their endings; "" where a page can load none
	Frames   []FrameView  // of a sweep, its samples
	Legend   []LegendItem // when one serves all the frames
	Widget   *result.Widget
	Sweep    *SweepView
	Tables   Tables // of a sweep, with a column for each frame
}

// SweepView is the sliders of a sweep, and what their script needs to load the frames that the page lacks.
type SweepView struct {
	Sliders       []SweepSlider
	FramesPerFile int
	Version       string
	Failure       string // to show if a file cannot be loaded
}

// SweepSlider is named after its argument, which may hold several sweeps, and so has an id too.
type SweepSlider struct {
	result.Slider
	ID string
}

// FrameView is the data of the template "figure-frame": the panels of a figure, or of one frame of a sweep.
type FrameView struct {
	Index     int
	Headings  []string // one for each sweep
	Separator string   // between them
	Sample    bool     // shown where there is no slider
	Panels    []template.HTML
	Legend    []LegendItem // when the frames' legends differ
	Tables    *Tables      // of this frame alone, to show beside the sliders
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
		ownLegends := !chart.SameLegend(f.charts())
		for _, i := range f.samples() {
			view.Frames = append(view.Frames, f.frameView(i, ownLegends))
		}
		if !ownLegends {
			view.Legend = legendItems(f.charts()[0])
		}
	}
	view.Widget = f.widget()
	if f.slides() {
		view.Sweep = &SweepView{
			FramesPerFile: FramesPerFile, Version: f.version(view.Frames), Failure: f.loc.T("sweep.failure"),
		}
		for i, name := range f.sweepNames() {
			s := f.sweeps()[i]
			slider := result.Slider{Name: s.Argument, Label: f.loc.T("sweep.label", name), Max: len(s.Numbers) - 1}
			view.Sweep.Sliders = append(view.Sweep.Sliders, SweepSlider{slider, name})
		}
	}
	switch {
	case f.Show == ShowFigure || f.Show == ShowNone:
	case len(f.frames) == 1:
		view.Tables = f.tables(f.frames[0].Result)
	default:
		view.Tables = f.overview()
	}
	return view
}

func (f *Figure) frameView(i int, ownLegend bool) FrameView {
	view := FrameView{Index: i, Headings: f.sliderHeadings(f.frames[i]), Separator: f.loc.Separator()}
	view.Sample = slices.Contains(f.samples(), i)
	for _, panel := range f.charts()[i].Panels {
		view.Panels = append(view.Panels, template.HTML(panel.SVG(f.loc)))
	}
	if ownLegend {
		view.Legend = legendItems(f.charts()[i])
	}
	if f.slides() && f.Show == ShowBoth {
		view.Tables = new(f.tables(f.frames[i].Result))
	}
	return view
}

func legendItems(frame chart.Frame) (items []LegendItem) {
	for _, item := range chart.Legend(frame.Panels) {
		items = append(items, LegendItem{template.HTML(item.SVG()), template.HTML(item.Text.HTML()), item.Key})
	}
	return items
}
