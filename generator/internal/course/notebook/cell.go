package notebook

import (
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// options is what a cell's tags and its lines of Quarto's options ask for.
type options struct {
	removeCell, removeInput, removeOutput bool
	removeStdout, removeStderr            bool
	foldInput, foldOutput                 bool
	solution                              bool
	label, caption                        string // of its picture
}

// tag takes the tags of Jupyter Book, where what is hidden is folded, and what is removed is gone.
func (o *options) tag(name string) {
	switch strings.ToLower(strings.NewReplacer("_", "-", " ", "-").Replace(strings.TrimSpace(name))) {
	case "remove-cell", "remove", "hidden":
		o.removeCell = true
	case "remove-input":
		o.removeInput = true
	case "remove-output", "remove-outputs":
		o.removeOutput = true
	case "remove-stdout":
		o.removeStdout = true
	case "remove-stderr":
		o.removeStderr = true
	case "hide-cell", "hide":
		o.foldInput, o.foldOutput = true, true
	case "hide-input":
		o.foldInput = true
	case "hide-output":
		o.foldOutput = true
	case "solution", "solutions", "answer", "answers", "решение", "ответ", "解答", "答案":
		o.solution = true
	}
}

// set takes an option of Quarto or knitr, or one of nbdev's, which have no value.
func (o *options) set(key, value string) {
	value = strings.Trim(value, `"' `)
	word, _, _ := strings.Cut(strings.ToLower(value), " #")
	off := slices.Contains([]string{"false", "f", "no", "off", "hide"}, strings.Trim(word, `"' `))
	switch strings.ReplaceAll(strings.ToLower(key), "_", "-") {
	case "include":
		o.removeCell = off
	case "echo":
		o.removeInput = off
	case "output", "results":
		o.removeOutput = off
	case "warning":
		o.removeStderr = off
	case "code-fold":
		o.foldInput = !off
	case "hide":
		o.removeCell = true
	case "hide-input":
		o.removeInput = true
	case "hide-output":
		o.removeOutput = true
	case "label":
		o.label = value
	case "fig-cap":
		o.caption = value
	case "tags", "classes", "-":
		for tag := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(`[], "'`, r) }) {
			o.tag(tag)
		}
	}
}

var (
	// optionLine captures a key and its value. The key of an item of a list is "-".
	optionLine = regexp.MustCompile(`^(?:#|//|--) ?\|[ \t]*([\w.-]*)[ \t]*[:=]?(.*)`)
	// defaultOption is an option for every cell, under "execute" in the front matter.
	defaultOption = regexp.MustCompile(
		`(?m)(?:^[ \t]*|[{,][ \t]*)(echo|include|output|warning|code-fold):[ \t]*["']?(\w+)`,
	)
	// deckFormat is front matter under which Quarto shows no code unless it is asked to.
	deckFormat = regexp.MustCompile(`(?m)^format:\s*["']?(?:revealjs|beamer)\b`)
	// regionMarker is a line with which nbgrader or Otter opens or closes a region.
	regionMarker = regexp.MustCompile(
		`(?i)^[\W_]*(BEGIN|END)[ _](SOLUTION|HIDDEN TESTS|MARK SCHEME)[\W_]*(?:NO PROMPT)?\s*$`,
	)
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
func (c *cell) read(defaults options, offset int, open *[]region) {
	c.options = defaults
	if c.Type != "code" {
		c.options = options{}
	}
	marked := false
	for text := range strings.Lines(c.source.Text[offset:]) {
		line := diag.Range{Start: offset, End: offset + len(text)}
		offset = line.End
		if m := optionLine.FindStringSubmatch(text); m != nil && c.Type == "code" {
			c.options.set(m[1], m[2])
			continue
		}
		if m := regionMarker.FindStringSubmatch(text); m != nil {
			marked = true
			if strings.EqualFold(m[1], "BEGIN") {
				*open = append(*open, region{strings.ToUpper(m[2]), c.source, line.Start})
			} else if last := len(*open) - 1; last >= 0 && strings.EqualFold((*open)[last].name, m[2]) {
				*open = (*open)[:last]
			}
			continue
		}
		if slices.ContainsFunc(*open, func(r region) bool { return r.name != "SOLUTION" }) {
			c.options.tag("remove-output") // it may quote the hidden lines
			continue
		}
		solution := len(*open) > 0 || c.Type == "code" && solutionLine.MatchString(text)
		if last := len(c.parts) - 1; last < 0 || c.parts[last].solution != solution {
			c.parts = append(c.parts, &part{solution: solution})
		}
		last := c.parts[len(c.parts)-1]
		last.lines = append(last.lines, line)
	}

	for _, tag := range c.Metadata.Tags {
		c.options.tag(tag)
	}
	o := &c.options
	o.removeInput = o.removeInput || c.Metadata.HideInput
	o.foldInput = o.foldInput || c.Metadata.Jupyter.SourceHidden
	o.foldOutput = o.foldOutput || c.Metadata.Jupyter.OutputsHidden
	// nbgrader withholds the whole of an answer's cell that marks no region.
	if o.solution || c.Metadata.Nbgrader.Solution && !marked && !stub.MatchString(c.source.Text) {
		for _, p := range c.parts {
			p.solution = true
		}
		o.solution = true
	}
	o.solution = o.solution || slices.ContainsFunc(c.parts, func(p *part) bool { return p.solution })
	if o.removeCell || o.removeInput || c.Type != "code" && c.Type != "markdown" {
		c.parts = nil
	}
}
