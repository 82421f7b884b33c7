package render

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
	"urok/generator/internal/publish/theme"
	"urok/generator/internal/tex"
)

// resolver gives package markdown what it does not compute: numbers, links, formulas and figures.
type resolver struct {
	theme        *theme.Theme
	target       Target
	text         *linked.Text
	formulas     []tex.Result
	bibliography *linked.Bibliography
	err          error // the first template that failed
}

func (r *resolver) view() markdown.View {
	return markdown.View{
		Resolver: r,
		Locale:   r.text.Locale,
		IDPrefix: r.target.IDPrefix,
		Unfolded: r.target.Unfolded,
		Inserts:  r.target.Inserts,
	}
}

func (r *resolver) ID(anchor *markdown.Anchor) string { return r.text.ID(anchor) }

func (r *resolver) DirectiveText(d *markdown.Directive) string { return r.text.DirectiveText(d) }

func (r *resolver) FormulaText(f *markdown.Formula) string { return r.text.FormulaText(f) }

func (r *resolver) Label(anchor *markdown.Anchor) string {
	if anchor.PartOf != nil {
		return r.text.PartLabel(anchor)
	}
	return r.text.Locale.T(anchor.Kind+".title", r.text.Number(anchor))
}

func (r *resolver) Link(link *markdown.Link) markdown.ResolvedLink {
	if link.IsCitation() {
		return r.citation(link)
	}
	d := r.text.Destinations[link]
	target := markdown.ResolvedLink{
		URL:       r.target.url(r.text, d),
		Text:      d.Label,
		Missing:   d.Missing,
		NoPicture: d.NoPicture,
	}
	target.Unlinked = target.URL == ""
	if link.Kind == markdown.EquationRef {
		target.Text = r.text.Locale.T(markdown.KindEquation+".link", d.Label)
	}
	if d.Anchor != nil && d.Anchor.Kind == markdown.KindEquation {
		target.Text = d.Text.TagText(target.Text)
	}
	return target
}

func (r *resolver) Formula(source *markdown.Formula) string {
	i := r.text.FormulaIndex(source)
	f, result := r.text.Formulas[i], r.formulas[i]
	var anchors strings.Builder
	for _, label := range f.Labels {
		anchors.WriteString(`<span class="label-anchor" id="` +
			html.EscapeString(r.target.IDPrefix+r.ID(label)) + `"></span>`)
	}
	if result.Err != nil {
		result.HTML = errorMark(source.Text, result.Err.Message)
	}
	formula := anchors.String() + result.HTML
	if f.Starting {
		return `<span class="starting-state" data-note="` + html.EscapeString(r.text.Locale.T("starting.state")) + `">` +
			formula + "</span>"
	}
	return formula
}

func errorMark(source, message string) string {
	mark := `<span class="error"><code>` + html.EscapeString(source) + "</code>"
	if message != "" {
		mark += ` <span lang="en">` + html.EscapeString(message) + "</span>"
	}
	return mark + "</span>"
}

// figureData is what the template "figure" gets.
type figureData struct {
	L             *locale.Locale
	Directive, ID string
	Label         string
	Caption       template.HTML
	View          directive.View
	IsTable       bool   // its caption stands on top, and it has no SVG
	SVG, CSV      string // URLs; empty in the book
}

func (r *resolver) Directive(d *markdown.Directive) string {
	if value := r.text.Value(d); value != nil {
		var within *directive.Figure
		if figure := r.text.Figure(d.Caption); figure != nil {
			within = figure.Figure
		}
		switch {
		case value.IsAnswer() && r.text.Solutions == markdown.SolutionsOmitted:
			return `<span class="blank" role="img" aria-label="` +
				html.EscapeString(r.text.Locale.T("withheld.blank")) + `"></span>`
		case value.IsAnswer() && r.text.Solutions == markdown.SolutionsMarked:
			return string(value.HTML(within)) + " " + markdown.WithheldMark(r.text.Locale)
		}
		return string(value.HTML(within))
	}
	figure := r.text.Figure(d)
	switch {
	case figure == nil && r.text.Awaits(d):
		return `<span class="urok-pending">` + html.EscapeString(r.text.Locale.T("pending.value")) + "</span>"
	case figure == nil:
		return errorMark(d.Text, r.text.Failure(d))
	case figure.Anchor == nil:
		return ""
	case figure.Failed():
		return r.pendingFigure(figure)
	}
	var out bytes.Buffer
	if err := r.theme.Execute(&out, "figure", r.figureData(figure)); err != nil && r.err == nil {
		r.err = err
	}
	return out.String()
}

// pendingFigure holds the place of a figure whose model the preview is still solving.
func (r *resolver) pendingFigure(figure *lesson.Figure) string {
	caption := ""
	if figure.CaptionDoc != nil {
		caption = figure.CaptionDoc.HTML(r.view())
	}
	return fmt.Sprintf(`<figure class="computed" id="%s" aria-busy="true"><div class="urok-pending">%s</div>`+
		`<figcaption><span class="label">%s</span> %s</figcaption></figure>`,
		html.EscapeString(r.target.IDPrefix+r.ID(figure.Anchor)), html.EscapeString(r.text.Locale.T("pending.figure")),
		html.EscapeString(r.Label(figure.Anchor)), caption)
}

func (r *resolver) figureData(figure *lesson.Figure) figureData {
	id := r.target.IDPrefix + r.ID(figure.Anchor)
	file := r.text.FigurePath(figure)
	data := figureData{
		L: r.text.Locale, Directive: figure.Directive, ID: id, Label: r.Label(figure.Anchor), View: figure.View(id + ":"),
		SVG: r.target.URLs.Download(file + ".svg"), CSV: r.target.URLs.Download(file + ".csv"),
	}
	data.View.FilesURL = r.target.URLs.Download(file)
	if data.IsTable = figure.IsTable(); figure.Files()[".svg"] == nil {
		data.SVG = ""
	}
	if figure.CaptionDoc != nil {
		data.Caption = template.HTML(figure.CaptionDoc.HTML(r.view()))
	}
	return data
}
