package markdown

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

var (
	codeCell = regexp.MustCompile(`^\{code-cell\}\s*(\w*)`)
	// optionLine is Quarto's "#| key: value", after the sign that starts a comment in the block's language.
	optionLine = regexp.MustCompile(`^\s*(?:#|//|--|%%?|!|\*) ?\|`)
	// chunkOption finds the options that decide what shows, in the spelling of knitr, Quarto or MyST.
	chunkOption   = regexp.MustCompile(`(?:^|[\s,(|{])(echo|include|solution)\s*[=:]\s*["']?([^\s,)}"']*)`)
	cellTag       = regexp.MustCompile(`\b(?:(?:remove|hide)[-_](?:cell|input)|solution)\b`)
	knitrDefaults = regexp.MustCompile(`(?m)^[^#\n]*opts_chunk\$set(\((?:[^()]|\([^()]*\))*\))`)
	solutionPart  = regexp.MustCompile(`(?m)^\s*(?:#+|//|%+)\s*(?:BEGIN SOLUTION|SOLUTION\s*$)|#\s*SOLUTION\s*$`)
	braces        = regexp.MustCompile(`\{.*\}`)
)

// applyChunkOptions hides, folds or withholds a block of code as its options ask, and takes them out of it.
// It reports whether the block is still to be collected.
func (s *state) applyChunkOptions(n *ast.FencedCodeBlock, language string) bool {
	if _, applied := n.AttributeString("urok-chunk"); applied {
		return true
	}
	info := scan.At("", s.offsetOf(n))
	if n.Info != nil {
		info = s.span(n.Info.Segment)
	}
	options, runs := map[string]string{}, executableCell.MatchString(info.Text)
	written := info.Text
	if runs {
		written += "\n" + s.cutOptionLines(n, codeCell.MatchString(info.Text))
		if !diagramLanguages[language] && language != "mermaid" { // which shows its drawing, whatever echo says
			options = s.chunkOptions(written)
			s.noteUnrunChunk(n)
		}
		if m := knitrDefaults.FindSubmatch(n.Lines().Value(s.source)); m != nil {
			s.chunkDefaults = s.chunkOptions(string(m[1]))
		}
	}
	var tags string
	if _, after, ok := strings.Cut(written, "tags"); ok {
		tags = strings.Join(cellTag.FindAllString(after, -1), " ")
	}
	var a attributes
	if m := braces.FindStringIndex(info.Text); m != nil {
		a = readAttributes(info.Slice(m[0], m[1]))
	}

	var around ast.Node
	switch {
	case s.isHidden(a), strings.Contains(tags, "remove"), isOff(options["echo"]), isOff(options["include"]):
		around = &hidden{}
	case s.withholds() && !s.withholding && (a.has(kindSolution) || strings.Contains(tags, kindSolution) ||
		options[kindSolution] != "" && !isOff(options[kindSolution]) || solutionPart.Match(n.Lines().Value(s.source))):
		around = &solutionBlocks{}
	case strings.Contains(tags, "hide"):
		c := &callout{kind: kindPart, fold: folded, unlabelled: true}
		around = s.newCalloutBox(c, Span{})
	default:
		if strings.HasPrefix(info.Text, "{") || strings.HasPrefix(info.Text, "ad-") {
			s.refuseNearSolution(strings.TrimPrefix(language, "ad-"), info.Offset(0))
		}
		return true
	}
	n.SetAttributeString("urok-chunk", true)
	s.collectNode(wrap(around, n, n), &openTags{})
	return false
}

// isOff takes any value but a plain yes for a no: urok cannot work out echo=params$answers.
func isOff(value string) bool {
	return !slices.Contains([]string{"", "true", "t", "yes", "fenced"}, strings.ToLower(value))
}

// chunkOptions are those that are written, over those of the lesson.
func (s *state) chunkOptions(written string) map[string]string {
	options := map[string]string{}
	if s.doc.options.Slides == QuartoDeck {
		options["echo"] = "false" // as in Quarto
	}
	for _, key := range []string{"echo", "include"} {
		for _, place := range []string{"", "execute.", "knitr.opts_chunk.", "format.revealjs.", "format.html.", "format.html.execute."} {
			if value, ok := s.setting(place + key); ok {
				options[key] = value
			}
		}
	}
	maps.Copy(options, s.chunkDefaults)
	for _, m := range chunkOption.FindAllStringSubmatch(written, -1) {
		options[m[1]] = m[2]
	}
	return options
}

// cutOptionLines takes the options off the top of a block: Quarto's, or in a cell of MyST ":key: value" or YAML.
func (s *state) cutOptionLines(n *ast.FencedCodeBlock, isCell bool) string {
	lines := segmentsOf(n.Lines())
	line := func(i int) string { return strings.TrimSpace(s.span(lines[i]).Text) }
	count := 0
	if isCell && len(lines) > 0 && line(0) == "---" {
		for count = 1; count < len(lines) && line(count) != "---"; {
			count++
		}
		count = min(count+1, len(lines))
	}
	for count < len(lines) && (line(count) == "" || optionLine.MatchString(line(count)) || isCell && strings.HasPrefix(line(count), ":")) {
		count++
	}
	written := s.span(lines[:count]...).Text
	if !scan.IsBlankText(written) {
		n.Lines().SetSliced(count, len(lines))
	}
	return written
}

func (s *state) noteUnrunChunk(n ast.Node) {
	if !s.metCell && s.doc == s.published {
		s.metCell = true
		s.note(s.offsetOf(n), "to show them, render the lesson to a notebook or to Markdown",
			"urok runs no code, so the results of this lesson's blocks in braces do not show")
	}
}

// frontMatter is the YAML between the two lines of dashes, or "".
func frontMatter(top string) string {
	inner, ok := strings.CutPrefix(strings.TrimSpace(top), "---")
	if !ok {
		return ""
	}
	return inner[:max(strings.LastIndexByte(inner, '\n'), 0)]
}

// setting finds a value such as execute.echo in the front matter, or else in the project's files.
func (s *state) setting(path string) (value string, ok bool) {
	const maxMetadata = 64 << 10
	if s.settings == nil {
		for _, written := range s.doc.options.Metadata {
			var values map[string]any
			_ = yaml.Unmarshal([]byte(scan.Head(written, maxMetadata)), &values) // package content reports its faults
			s.settings = append(s.settings, values)
		}
	}
	for _, values := range s.settings {
		var found any = values
		for key := range strings.SplitSeq(path, ".") {
			inner, _ := found.(map[string]any)
			found = inner[key]
		}
		switch found := found.(type) {
		case nil:
		case bool, string:
			return fmt.Sprint(found), true
		default:
			return "other", true
		}
	}
	return "", false
}
