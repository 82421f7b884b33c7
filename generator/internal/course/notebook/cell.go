package notebook

import (
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

var (
	// lateOption is an option below the top of its cell, where other lines of "#|" are a drawing or a table.
	lateOption = regexp.MustCompile(`^# ?\| ?[\w-]+:`)
	// hidingComment is the first line of a cell that nbdev, Otter or the first Jupyter Book leaves out.
	hidingComment = regexp.MustCompile(`^\s*# ?(?:hide|HIDDEN)[ \t]*(?:\n|$)`)
	// deckFormat is front matter under which Quarto shows no code unless it is asked to.
	deckFormat = regexp.MustCompile(`(?m)^format:\s*["']?(?:revealjs|beamer)\b`)
	// regionMarker is a line with which nbgrader or Otter opens or closes a region.
	regionMarker = regexp.MustCompile(`(?i)^[\W_]*(?:(BEGIN|START|END)[ _](SOLUTION|HIDDEN TESTS|MARK SCHEME)|` +
		`(SOLUTION)[ _](BEGIN|START|END))[\W_]*(?:NO PROMPT)?\s*$`)
	// stub is what nbgrader leaves of a solution in the students' version.
	stub = regexp.MustCompile(`# YOUR CODE HERE\s+raise NotImplementedError\(\)|\A\s*YOUR ANSWER HERE\s*\z`)
	// solutionLine is how Otter marks a single line.
	solutionLine = regexp.MustCompile(`#[ \t]*SOLUTION(?: NO PROMPT)?\s*$`)
)

// part is a run of a cell's lines that are all in a solution, or all outside one.
type part struct {
	lines    []diag.Range
	solution bool
	shownAt  diag.Range // in the Markdown
}

// region is an open BEGIN, which may last into later cells.
type region struct {
	name   string // in upper case
	source *diag.Source
	offset int
}

// read finds the options of a cell, and parts its lines from an offset on. It leaves out hidden tests and markers.
func (w *writer) read(c *cell, offset int) {
	if c.Type == "code" {
		c.options = w.defaults
		c.options.RemoveCell = c.options.RemoveCell || hidingComment.MatchString(c.source.Text)
	}
	marked, atTop := false, true
	for text := range strings.Lines(c.source.Text[offset:]) {
		line := diag.Range{Start: offset, End: offset + len(text)}
		offset = line.End
		if c.Type == "code" && (atTop || lateOption.MatchString(text)) && c.options.ReadLine(text) {
			continue
		}
		atTop = atTop && (strings.TrimSpace(text) == "" || text[0] == '%')
		if m := regionMarker.FindStringSubmatch(text); m != nil {
			marked = true
			w.meetMarker(!strings.EqualFold(m[1]+m[4], "END"), region{strings.ToUpper(m[2] + m[3]), c.source, line.Start})
			continue
		}
		if slices.ContainsFunc(w.open, func(r region) bool { return r.name != "SOLUTION" }) {
			c.options.RemoveOutput = true // it may quote the hidden lines
			continue
		}
		solution := len(w.open) > 0 || c.Type == "code" && solutionLine.MatchString(text)
		if last := len(c.parts) - 1; last < 0 || c.parts[last].solution != solution {
			c.parts = append(c.parts, &part{solution: solution})
		}
		last := c.parts[len(c.parts)-1]
		last.lines = append(last.lines, line)
	}
	c.applyMetadata(marked)
}

// meetMarker opens or closes a region. An END alone means that its BEGIN is misspelt, and so hides nothing.
func (w *writer) meetMarker(opens bool, r region) {
	switch last := len(w.open) - 1; {
	case opens:
		w.open = append(w.open, r)
	case last >= 0 && w.open[last].name == r.name:
		w.open = w.open[:last]
	default:
		problem := r.source.Errorf(r.offset, "this END %s closes nothing", r.name)
		w.report(problem.WithFix("add a line of BEGIN " + r.name + " above, or mend its spelling"))
		w.MayShowHidden = true
	}
}

// applyMetadata adds to the options what Jupyter's extensions store. marked tells that the cell marks a region.
func (c *cell) applyMetadata(marked bool) {
	o, m := &c.options, &c.Metadata
	for _, tag := range m.Tags {
		o.Tags(strings.ReplaceAll(strings.TrimSpace(tag), " ", "-"))
	}
	o.RemoveCell = o.RemoveCell || m.Nbsphinx == "hidden" || c.isSpeakerNotes()
	o.RemoveInput = o.RemoveInput || m.HideInput || m.HideCode
	o.RemoveOutput = o.RemoveOutput || m.HideOutput
	o.FoldInput = o.FoldInput || m.Jupyter.SourceHidden || m.CellView == "form"
	o.FoldOutput = o.FoldOutput || m.Jupyter.OutputsHidden
	// nbgrader withholds the whole of an answer's cell that marks no region.
	if o.Solution || m.Nbgrader.Solution && !marked && !stub.MatchString(c.source.Text) {
		for _, p := range c.parts {
			p.solution = true
		}
		o.Solution = true
	}
	o.Solution = o.Solution || slices.ContainsFunc(c.parts, func(p *part) bool { return p.solution })
	if o.RemoveCell || o.RemoveInput || c.Type != "code" && c.Type != "markdown" {
		c.parts = nil
	}
}

func (c *cell) isSpeakerNotes() bool { return c.Metadata.Slideshow.Type == "notes" }
