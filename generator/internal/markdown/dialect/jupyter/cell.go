package jupyter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/metadata"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Cell is what the tags and options of a notebook's cell, or of a chunk of code, ask for.
type Cell struct {
	RemoveCell, RemoveInput, RemoveOutput bool
	RemoveStdout, RemoveStderr            bool
	FoldInput, FoldOutput                 bool
	Solution                              bool
	Label, Caption                        string // of its picture
	Child                                 bool   // it stands for another file, as in knitr
}

// DefaultCell has the options that Quarto's settings give every cell. A deck shows no code unless it is asked to.
func DefaultCell(settings metadata.Settings, isDeck bool) Cell {
	cell := Cell{RemoveInput: isDeck}
	for _, key := range []string{"echo", "include", "output", "warning", "code-fold"} {
		value, ok := settings.Value("format.html.execute."+key, "format.html."+key,
			"format.revealjs.execute."+key, "format.revealjs."+key, "knitr.opts_chunk."+key, "execute."+key, key)
		if ok {
			cell.Set(key, value)
		}
	}
	return cell
}

var tagName = regexp.MustCompile(`\pL[\pL\d_-]*`)

// Tags takes the tags or classes in a list of any syntax. As in Jupyter Book, what is hidden by "hide" is folded.
func (c *Cell) Tags(list string) {
	for _, name := range tagName.FindAllString(strings.ToLower(strings.ReplaceAll(list, "_", "-")), -1) {
		switch name {
		case "remove-cell", "remove", "to-remove", "hidden", "content-hidden":
			c.RemoveCell = true
		case "remove-input":
			c.RemoveInput = true
		case "remove-output", "remove-outputs":
			c.RemoveOutput = true
		case "remove-stdout":
			c.RemoveStdout = true
		case "remove-stderr":
			c.RemoveStderr = true
		case "hide-cell", "hide":
			c.FoldInput, c.FoldOutput = true, true
		case "hide-input":
			c.FoldInput = true
		case "hide-output":
			c.FoldOutput = true
		default:
			c.Solution = c.Solution || scan.MentionsSolution(name) ||
				scan.SolutionSlip(name) != "" && markdown.NearlySolution(name)
		}
	}
}

// Set takes an option of Quarto or knitr, or one of nbdev's, which have no value.
func (c *Cell) Set(key, value string) {
	word, _, _ := strings.Cut(strings.ToLower(value), " #")
	word, value = strings.Trim(word, `"' `), strings.Trim(value, `"' `)
	// Only a plain yes shows code: urok cannot work out echo=params$answers.
	on := slices.Contains([]string{"", "true", "t", "yes", "fenced"}, word)
	off := metadata.IsOff(word) || word == "hide"
	switch strings.ReplaceAll(strings.ToLower(key), "_", "-") {
	case "include":
		c.RemoveCell = !on
	case "echo":
		c.RemoveInput = !on
	case "output", "results":
		c.RemoveOutput = off
	case "warning":
		c.RemoveStderr = off
	case "code-fold":
		c.FoldInput = on
	case "hide":
		c.RemoveCell = true
	case "hide-input":
		c.RemoveInput = true
	case "hide-output":
		c.RemoveOutput = true
	case "solution":
		c.Solution = !off
	case "code-summary":
		c.Solution = c.Solution || scan.MentionsSolution(value)
	case "label":
		c.Label, c.Solution = value, c.Solution || strings.HasPrefix(value, "sol-") || scan.MentionsSolution(value)
	case "fig-cap":
		c.Caption = value
	case "child":
		c.Child = true
	case "tags", "classes", "class.source", "class-source", "-":
		c.Tags(value)
	}
}

var (
	// optionLine captures the text after #|, its key and its value. The key of an item of a list is "-".
	optionLine = regexp.MustCompile(`^\s*(?:#|//|--|%%?|!|\*) ?\|([ \t]*([\w.-]*)[ \t]*:?(.*))`)
	// argument is key=value in R. It takes a string whole, as that may hold anything.
	argument = regexp.MustCompile(`([\w.]+)\s*=\s*("[^"]*"|'[^']*'|[^\s,)}]*)`)
)

// ReadLine takes a line of "#| key: value", and reports whether it is one.
func (c *Cell) ReadLine(line string) bool {
	m := optionLine.FindStringSubmatch(line)
	switch {
	case m == nil:
		return false
	case strings.HasPrefix(m[3], "="):
		c.ReadArguments(m[1])
	default:
		c.Set(m[2], m[3])
	}
	return true
}

// ReadArguments takes knitr's "echo=FALSE, fig.width=3".
func (c *Cell) ReadArguments(text string) {
	for _, m := range argument.FindAllStringSubmatch(text, -1) {
		c.Set(m[1], m[2])
	}
}

// Apply hides, withholds or folds a block of code, and then collects it. It reports false, and does nothing, if the
// cell asks for none of that.
func (c *Cell) Apply(r *markdown.Reading, n ast.Node) bool {
	switch {
	case c.RemoveCell, c.RemoveInput:
		r.Collect(tree.Wrap(&markdown.Hidden{}, n, n))
	case c.Solution && markdown.WouldWithhold(r):
		r.Collect(tree.Wrap(&markdown.Solution{}, n, n))
	case c.FoldInput:
		folded := &markdown.Callout{Class: markdown.KindPart, Fold: markdown.Folded, Unlabelled: true}
		r.Collect(tree.Wrap(markdown.NewCalloutBox(r, folded, markdown.Span{}), n, n))
	default:
		return false
	}
	return true
}
