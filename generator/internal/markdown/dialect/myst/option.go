package myst

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect/jupyter"
	"urok/generator/internal/markdown/scan"
)

var (
	optionLine = regexp.MustCompile(`^:([a-z_-]+):(?:[ \t]+(.*))?$`)
	yamlLine   = regexp.MustCompile(`^([a-z_-]+):(?:[ \t]+(.*))?$`)
)

// options are those of a directive: lines of ":key: value", or YAML between two lines of dashes.
type options struct {
	values          map[string]markdown.Span
	started, inYAML bool
	cell            jupyter.Cell
}

func newOptions() *options { return &options{values: map[string]markdown.Span{}} }

// take reads the next line, and reports whether it is still one of the options.
func (o *options) take(line markdown.Span) bool {
	isRule := line.Text == "---" && (!o.started || o.inYAML)
	o.started, o.inYAML = true, o.inYAML != isRule
	pattern := optionLine
	if o.inYAML {
		pattern = yamlLine
	}
	m := pattern.FindStringSubmatch(line.Text)
	if m != nil {
		o.values[m[1]] = scan.Unquoted(line.Slice(len(line.Text)-len(m[2]), len(line.Text)))
		if m[1] == "tags" || m[1] == "class" {
			o.cell.Tags(m[2])
		}
	} else if o.inYAML && strings.HasPrefix(line.Text, "- ") {
		o.cell.Tags(line.Text)
	}
	return m != nil || isRule || o.inYAML
}

func (o *options) text(key string) string { return o.values[key].Text }

// label is the name by which other text refers to the directive. Its text is "" if it has none.
func (o *options) label() markdown.Span {
	if label, ok := o.values["label"]; ok {
		return label
	}
	return o.values["name"]
}

func (o *options) id() string { return norm.NFC.String(o.label().Text) }
