package quarto

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect/jupyter"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	chunkHeader = regexp.MustCompile(`^\{([A-Za-z]\w*)[\s,}]`)
	// optionLine is "#| key: value", after the sign that starts a comment in the chunk's language.
	optionLine = regexp.MustCompile(`^\s*(?:#|//|--|%%?|!|\*) ?\|`)
	// chunkOption finds the options that decide what shows, in the spelling of knitr or Quarto.
	chunkOption   = regexp.MustCompile(`(?:^|[\s,(|{])(echo|include|solution)\s*[=:]\s*["']?([^\s,)}"']*)`)
	knitrDefaults = regexp.MustCompile(`(?m)^[^#\n]*opts_chunk\$set(\((?:[^()]|\([^()]*\))*\))`)
	// These show their drawing, whatever echo says.
	drawingLanguages = scan.SetOf("dot mermaid")
)

// chunks is what the chunks so far mean for the next.
type chunks struct {
	defaults map[string]string // by opts_chunk$set
	noted    bool
}

// applyChunkOptions hides or withholds a chunk of code as its options ask, and takes them out of it.
func applyChunkOptions(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	info := markdown.FenceInfo(r, n).Text
	header := chunkHeader.FindStringSubmatch(info)
	if header == nil || !tree.FirstVisit(n, "urok-chunk") {
		return false
	}
	lines := markdown.CutFirstLines(r, n, func(line markdown.Span) bool { return optionLine.MatchString(line.Text) })
	options, state := chunkOptions(r, info+"\n"+lines), markdown.StateOf[chunks](r)
	if drawingLanguages[header[1]] {
		delete(options, "echo")
	} else if !state.noted && !r.InHidden() {
		state.noted = true
		r.Note(r.OffsetOf(n), "to show them, render the lesson to a notebook or to Markdown",
			"urok runs no code, so the results of this lesson's blocks in braces do not show")
	}
	if m := knitrDefaults.FindSubmatch(n.Lines().Value(r.Source)); m != nil {
		state.defaults = chunkOptions(r, string(m[1]))
	}
	switch solution := options[markdown.KindSolution]; {
	case isOff(options["echo"]), isOff(options["include"]):
		r.Collect(tree.Wrap(&markdown.Hidden{}, n, n))
	case solution != "" && !isOff(solution) && markdown.WouldWithhold(r):
		r.Collect(tree.Wrap(&markdown.Solution{}, n, n))
	default:
		return jupyter.ApplyTags(r, n, lines)
	}
	return true
}

// isOff takes any value but a plain yes for a no: urok cannot work out echo=params$answers.
func isOff(value string) bool {
	return !slices.Contains([]string{"", "true", "t", "yes", "fenced"}, strings.ToLower(value))
}

// chunkOptions are those that are written, over those of the lesson.
func chunkOptions(r *markdown.Reading, written string) map[string]string {
	options := map[string]string{}
	if r.Options.Slides == markdown.QuartoDeck {
		options["echo"] = "false" // as in Quarto
	}
	for _, key := range []string{"echo", "include"} {
		for _, place := range []string{"", "execute.", "knitr.opts_chunk.", "format.revealjs.", "format.html.",
			"format.html.execute."} {
			if value, ok := markdown.Setting(r, place+key); ok {
				options[key] = value
			}
		}
	}
	maps.Copy(options, markdown.StateOf[chunks](r).defaults)
	for _, m := range chunkOption.FindAllStringSubmatch(written, -1) {
		options[m[1]] = m[2]
	}
	return options
}
