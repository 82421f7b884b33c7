package quarto

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
)

// kindsByPrefix are the prefixes of Quarto's ids, as in #thm-bayes, with what each one numbers.
var kindsByPrefix = map[string]string{
	"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "proposition",
	"def": "definition",
	"exm": "example", "exr": "exercise", "sol": markdown.KindSolution, "rem": "remark", "alg": "algorithm",
	"fig": markdown.KindFigure, "tbl": markdown.KindTable, "eq": markdown.KindEquation, "sec": markdown.KindHeading,
}

var gridColumn = regexp.MustCompile(`^g-col-(?:[a-z]+-)?(\d+)$`)

// attributeBox gives a box with Pandoc's attributes the meaning that Quarto and bookdown give them.
func attributeBox(r *markdown.Reading, o *markdown.Opener) *markdown.Box {
	if !o.HasAttributes {
		return nil
	}
	a := o.Attributes
	prefix, _, hyphen := strings.Cut(a.ID, "-")
	kind := ""
	if hyphen {
		kind = kindsByPrefix[prefix]
	}
	if kind == markdown.KindFigure || kind == markdown.KindTable {
		parts := layout(a)
		parts.ID = ""
		return &markdown.Box{Becomes: &construct.Captioned{AnchorKind: kind, ID: a.ID, Layout: parts}}
	}
	kind, f := markdown.CalloutKind(kind), markdown.Fixed
	for _, class := range a.Classes {
		kind = cmp.Or(kind, markdown.CalloutKind(strings.TrimPrefix(class, "callout-")))
		if markdown.FoldedClasses[class] {
			f = markdown.Folded
		}
	}
	switch strings.ToLower(a.Value("collapse").Text) {
	case "true":
		f = markdown.Folded
	case "false":
		f = markdown.Unfolded
	}
	title := a.Value("title", "name")
	if kind == "" && f == markdown.Fixed && title.Text == "" && !a.Has("callout") {
		return &markdown.Box{Becomes: layout(a)}
	}
	c := markdown.NewCallout(cmp.Or(kind, markdown.KindPart), f)
	c.ID, c.Unlabelled = a.ID, c.Class == markdown.KindPart || title.Text != "" && !c.IsMathematical()
	return markdown.NewCalloutBox(r, c, title)
}

func layout(a scan.Attributes) *markdown.Division {
	d := &markdown.Division{ID: a.ID}
	columns, _ := strconv.Atoi(a.Value("layout-ncol").Text)
	switch {
	case a.Has("columns"), a.Has("grid"), a.Value("layout-nrow").Text == "1":
		d.Class = "columns"
	case columns > 0:
		d.Class, d.Style = "columns", "--share:"+strconv.Itoa(100/columns)+"%"
	case a.Has("column"):
		d.Class = "column"
		if width := scan.WithUnit(a.Value("width").Text); width != "" {
			d.Style = "--share:" + width
		}
	case a.Has("panel-tabset"):
		d.Class = "tabs"
	case a.Has("center"), a.Has("text-center"):
		d.Class = "centred"
	}
	for _, class := range a.Classes {
		if m := gridColumn.FindStringSubmatch(class); m != nil {
			twelfths, _ := strconv.Atoi(m[1])
			d.Class, d.Style = "column", "--share:"+strconv.Itoa(min(twelfths, 12)*100/12)+"%"
		}
	}
	return d
}
