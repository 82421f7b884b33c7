package markdown

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// quartoKinds are the prefixes of Quarto's ids, as in #thm-bayes, with what each one numbers.
var quartoKinds = map[string]string{
	"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "proposition", "def": "definition",
	"exm": "example", "exr": "exercise", "sol": kindSolution, "rem": "remark", "alg": "algorithm",
	"fig": KindFigure, "tbl": KindTable, "eq": KindEquation, "sec": KindHeading,
}

var (
	foldedClasses = scan.SetOf("details dropdown spoiler")
	gridColumn    = regexp.MustCompile(`^g-col-(?:[a-z]+-)?(\d+)$`)
)

// quartoBox gives a box with Pandoc's attributes the meaning that Quarto and bookdown give them.
func (s *state) quartoBox(a attributes) *box {
	prefix, _, hyphen := strings.Cut(a.id, "-")
	kind := ""
	if hyphen {
		kind = quartoKinds[prefix]
	}
	switch {
	case s.isHidden(a):
		return &box{becomes: &hidden{}}
	case a.has("notes"):
		return &box{becomes: &speakerNotes{}}
	case kind == KindFigure, kind == KindTable:
		return &box{becomes: &captioned{kind: kind, id: a.id}}
	}
	kind, f := calloutKind(kind), fixed
	for _, class := range a.classes {
		kind = cmp.Or(kind, calloutKind(strings.TrimPrefix(class, "callout-")))
		if foldedClasses[class] {
			f = folded
		}
	}
	switch strings.ToLower(a.value("collapse").Text) {
	case "true":
		f = folded
	case "false":
		f = unfolded
	}
	title := a.value("title", "name")
	if kind == "" && f == fixed && title.Text == "" && !a.has("callout") {
		return &box{becomes: withCue(quartoDivision(a), a)}
	}
	c := newCallout(cmp.Or(kind, kindPart), f)
	c.id, c.unlabelled = a.id, c.kind == kindPart || title.Text != "" && !c.isMathematical()
	return s.newCalloutBox(c, title)
}

// takeHeadingAsTitle titles a callout with the heading that opens it, as Quarto does.
func (c *callout) takeHeadingAsTitle() {
	title := c.FirstChild()
	if heading := title.NextSibling(); !title.HasChildren() && is[*ast.Heading](heading) && !isMarkedHidden(heading) {
		title.AppendChild(title, heading)
		c.unlabelled = !c.isMathematical()
	}
}

func quartoDivision(a attributes) *division {
	d := &division{id: a.id}
	columns, _ := strconv.Atoi(a.value("layout-ncol").Text)
	switch {
	case a.has("columns"), a.has("grid"), a.value("layout-nrow").Text == "1":
		d.class = "columns"
	case columns > 0:
		d.class, d.style = "columns", "--share:"+strconv.Itoa(100/columns)+"%"
	case a.has("column"):
		d.class = "column"
		if width := withUnit(a.value("width").Text); width != "" {
			d.style = "--share:" + width
		}
	case a.has("panel-tabset"):
		d.class = "tabs"
	case a.has("center"), a.has("text-center"):
		d.class = "centred"
	}
	for _, class := range a.classes {
		if m := gridColumn.FindStringSubmatch(class); m != nil {
			twelfths, _ := strconv.Atoi(m[1])
			d.class, d.style = "column", "--share:"+strconv.Itoa(min(twelfths, 12)*100/12)+"%"
		}
	}
	return d
}
