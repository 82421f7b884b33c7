package quiz

import (
	"cmp"
	"context"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"urok/generator/internal/base/diag"
)

// The elements of Moodle XML, as question/format/xml/format.php reads them.
type (
	bank struct {
		XMLName   xml.Name   `xml:"quiz"`
		Questions []question `xml:"question"`
	}
	question struct {
		Type     string    `xml:"type,attr"` // category, cloze or essay
		Category *richText `xml:"category"`
		Name     *richText `xml:"name"`
		Text     *richText `xml:"questiontext"`
		Feedback *richText `xml:"generalfeedback"`
		// Moodle shows this to whoever marks an essay.
		GraderInfo *richText `xml:"graderinfo"`
	}
	richText struct {
		Format string         `xml:"format,attr,omitempty"`
		Text   string         `xml:"text"`
		Files  []embeddedFile `xml:"file"`
	}
	embeddedFile struct {
		Name     string `xml:"name,attr"`
		Path     string `xml:"path,attr"`
		Encoding string `xml:"encoding,attr"`
		Content  string `xml:",chardata"`
	}
)

// Moodle is the sheet as Moodle XML: a category for each exercise, with a question for each variant.
// The problems name what Moodle cannot hold as it is.
func (s *Sheet) Moodle(ctx context.Context) ([]byte, []diag.Problem, error) {
	var all bank
	first, l := s.variants[0], s.lesson.Locale
	for k, e := range first.exercises {
		path := categoryPath(s.site.Course.Title(l.Lang), s.lesson.Title, e.label)
		all.Questions = append(all.Questions, question{Type: "category", Category: &richText{Text: path}})
		for i, v := range s.variants {
			q, err := s.question(ctx, v, v.exercises[k])
			if err != nil {
				return nil, nil, err
			}
			name := e.label
			if len(s.variants) > 1 {
				name += " · " + l.T("variant.title", strconv.Itoa(i+1))
			}
			q.Name = &richText{Text: name}
			all.Questions = append(all.Questions, q)
		}
	}
	encoded, err := xml.MarshalIndent(all, "", " ")
	return []byte(xml.Header + string(encoded) + "\n"), s.moodleProblems(), err
}

// categoryPath doubles a slash within a name, and keeps it off the separators. Moodle strips what looks like a tag.
func categoryPath(names ...string) string {
	escaper := strings.NewReplacer("/", "//", "<", "‹", ">", "›")
	parts := []string{"$course$", "top"}
	for _, name := range names {
		name = escaper.Replace(name)
		if strings.HasPrefix(name, "/") || strings.HasSuffix(name, "/") {
			name = " " + name + " "
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, "/")
}

func (s *Sheet) question(ctx context.Context, v variant, e *exercise) (q question, err error) {
	q.Type = "cloze"
	fields := e.answers
	if e.whyEssay() != "" {
		q.Type, fields = "essay", nil
	}
	statement := &writer{sheet: s, fields: fields}
	for _, block := range s.contextOf(v, e) {
		statement.node(block)
	}
	statement.children(e.box)
	feedback := &writer{sheet: s, inSolution: true}
	for _, solution := range e.solutions {
		feedback.children(solution)
	}
	if q.Text, err = statement.finish(ctx); err != nil {
		return q, err
	}
	q.Feedback, err = feedback.finish(ctx)
	if q.Type == "essay" {
		q.GraderInfo = q.Feedback
	}
	return q, err
}

// whyEssay tells why Moodle cannot mark an exercise by itself, or is "".
func (e *exercise) whyEssay() string {
	hasPicture := func(a answer) bool { return first(a.node, withTag("img", "figure")) != nil }
	switch {
	case len(e.answers) == 0:
		return "it has no <<answer>> and no choice list"
	case slices.ContainsFunc(e.answers, hasPicture):
		return "Moodle's choice lists cannot hold pictures"
	}
	return ""
}

// contextOf is what a question shows before its exercise, since Moodle shows it alone. In a sheet of variants that is
// all the text above, which holds the variant's numbers. Any exercise also gets the blocks that it refers to.
func (s *Sheet) contextOf(v variant, e *exercise) (blocks []*html.Node) {
	referred := referredIDs(e.box)
	isReferred := func(n *html.Node) bool { return slices.Contains(referred, attribute(n, "id")) }
	isSetting := func(n *html.Node) bool { return slices.Contains(e.setting, n) }
	for block := range v.page.ChildNodes() {
		switch {
		case isExerciseOrSolution(block), isHeading(block):
		case len(s.variants) > 1 && isSetting(block), isReferred(block):
			blocks = append(blocks, block)
		case first(block, isExerciseOrSolution) != nil:
			if len(s.variants) > 1 {
				blocks = append(blocks, outermost(block, isSetting)...)
			}
		case hasClass(block, "footnotes"):
			for _, shown := range blocks { // they stand before the footnotes
				referred = append(referred, referredIDs(shown)...)
			}
			blocks = append(blocks, outermost(block, isReferred)...)
		case first(block, isReferred) != nil:
			blocks = append(blocks, block)
		}
	}
	return blocks
}

var isHeading = withTag("h1", "h2", "h3", "h4", "h5", "h6")

// referredIDs lists the places in the same page that an exercise's statement links to.
func referredIDs(box *html.Node) (ids []string) {
	for _, n := range outermost(box, func(n *html.Node) bool { return isSolution(n) || n.Data == "a" }) {
		if id, ok := strings.CutPrefix(attribute(n, "href"), "#"); ok && id != "" {
			ids = append(ids, unescaped(id))
		}
	}
	return ids
}

func (s *Sheet) moodleProblems() (problems []diag.Problem) {
	file, first := s.lesson.Source.Path, s.variants[0]
	if len(first.loose) > 0 {
		problems = append(problems,
			diag.FileWarning(file, "left out: %s outside every exercise", diag.Plural(len(first.loose), "answer")).
				WithFix("put each <<answer>> in a quote that starts with [!EXERCISE]"))
	}
	for _, e := range first.exercises {
		if why := e.whyEssay(); why != "" {
			problems = append(problems,
				diag.FileNote(file, "%s becomes an essay question, to be marked by hand: %s", e.label, why))
		}
		for _, other := range first.exercises {
			if other != e && slices.Contains(referredIDs(e.box), cmp.Or(attribute(other.box, "id"), "#")) {
				const apart = "%s refers to %s, but Moodle draws each question by itself, and perhaps from another variant"
				problems = append(problems, diag.FileWarning(file, apart, e.label, other.label).
					WithFix("move what they share above both, or repeat it in "+e.label))
			}
		}
	}
	return problems
}
