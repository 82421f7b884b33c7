package site

import (
	"bytes"
	"context"
	"html"
	"html/template"
	"strings"

	"urok/generator/internal/directive"
	"urok/generator/internal/lesson"
	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
)

// stage is a place where a lesson is shown: its own page, a column beside its twin, or the book.
type stage struct {
	dir       string      // of the page, from the site's root
	lang      locale.Lang // of the site around it
	idPrefix  string
	solutions markdown.Solutions
	// locate, if set, replaces the URLs of all but external links. "" makes a link plain text.
	locate func(destination) string
}

func (s *Site) ownStage(t *text) stage {
	if t.entry == nil {
		return s.glossaryStage(t)
	}
	return stage{dir: pageDir(t.lang, t.entry.Path), lang: t.lang}
}

// url is how a link of the text from reads on this stage, or "" for no link.
func (st stage) url(from *text, d destination) string {
	id := ""
	if d.anchor != nil {
		id = d.lesson.ID(d.anchor)
	}
	switch {
	case d.url != "":
		return d.url
	case st.locate != nil:
		return st.locate(d)
	case d.file != "":
		return relative(st.dir, d.file) + d.suffix
	case d.lesson == from && id != "":
		return fragmentOf(st.idPrefix + id)
	case d.entry == nil:
		return ""
	}
	// Readers stay in their language, unless the link names the other twin or a place in it.
	lang := st.lang
	if d.lesson != nil && d.entry.shown(lang) != d.lesson && (id != "" || d.lesson.lang != from.lang) {
		lang = d.lesson.lang
	}
	return relative(st.dir, pageDir(lang, d.entry.Path)) + fragmentOf(id)
}

// host answers the Markdown renderer for one text on one stage.
type host struct {
	site  *Site
	stage stage
	text  *text
	set   *typesetting
	err   error // the first template that failed
}

func (s *Site) hostOf(ctx context.Context, st stage, t *text) (*host, error) {
	set, err := s.typesetOn(ctx, st, t, tex.Urgent)
	return &host{site: s, stage: st, text: t, set: set}, err
}

func (h *host) view() markdown.View {
	return markdown.View{Resolver: h, Locale: h.text.Locale, IDPrefix: h.stage.idPrefix, Solutions: h.stage.solutions}
}

// title is the lesson's h1.
func (h *host) title() template.HTML {
	title, id := h.text.Doc.Title, ""
	if h.ID(title.Anchor) != "" {
		id = ` id="` + html.EscapeString(h.stage.idPrefix+h.ID(title.Anchor)) + `"`
	}
	return template.HTML("<h1" + id + ">" + title.HTML(h.view(), false) + "</h1>")
}

func (h *host) ID(anchor *markdown.Anchor) string { return h.text.ID(anchor) }

func (h *host) DirectiveText(d *markdown.Directive) string { return h.text.DirectiveText(d) }

func (h *host) Label(anchor *markdown.Anchor) string {
	return h.text.Locale.T(anchor.Kind+".title", h.text.number(anchor))
}

func (h *host) Link(link *markdown.Link) markdown.Target {
	d := h.text.links[link]
	target := markdown.Target{URL: h.stage.url(h.text, d), Text: d.text}
	target.Unlinked = target.URL == ""
	if link.Kind == markdown.EquationRef {
		target.Text = h.text.Locale.T(markdown.KindEquation+".link", d.text)
	}
	if d.anchor != nil && d.anchor.Kind == markdown.KindEquation {
		target.Text = markdown.PlainTag(target.Text)
	}
	return target
}

func (h *host) Formula(source *markdown.Formula) string {
	i := h.text.FormulaIndex(source)
	f, result := h.text.Formulas[i], h.set.results[i]
	var anchors strings.Builder
	for _, label := range f.Labels {
		anchors.WriteString(`<span class="label-anchor" id="` + html.EscapeString(h.stage.idPrefix+h.ID(label)) + `"></span>`)
	}
	if result.Err != nil {
		result.HTML = errorMark(source.Text, result.Err.Message)
	}
	formula := anchors.String() + result.HTML
	if f.Starting {
		return `<span class="starting-state" data-note="` + html.EscapeString(h.text.Locale.T("starting.state")) + `">` + formula + "</span>"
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
	SVG, CSV      string // URLs; empty in the book
}

func (h *host) Directive(d *markdown.Directive) string {
	if value := h.text.Value(d); value != nil {
		var within *directive.Figure
		if figure := h.text.Figure(d.Caption); figure != nil {
			within = figure.Figure
		}
		return string(value.HTML(within))
	}
	figure := h.text.Figure(d)
	switch {
	case figure == nil:
		return errorMark(d.Text, h.text.Failure(d))
	case figure.Anchor == nil:
		return ""
	}
	var out bytes.Buffer
	if err := h.site.Theme.Execute(&out, "figure", h.figureData(figure)); err != nil && h.err == nil {
		h.err = err
	}
	return out.String()
}

func (h *host) figureData(figure *lesson.Figure) figureData {
	id := h.stage.idPrefix + h.ID(figure.Anchor)
	data := figureData{
		L: h.text.Locale, Directive: figure.Directive, ID: id, Label: h.Label(figure.Anchor),
		View: figure.View(id + ":"),
	}
	if figure.CaptionDoc != nil {
		data.Caption = template.HTML(figure.CaptionDoc.HTML(h.view()))
	}
	if h.stage.locate == nil {
		file := relative(h.stage.dir, FiguresDir+"/"+figurePath(h.text, figure))
		data.SVG, data.CSV = file+".svg", file+".csv"
	}
	return data
}
