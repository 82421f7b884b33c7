package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// savedCell is a cell as the schema of version 4.4 wants it. Only code has a count and outputs, and must have both.
type savedCell struct {
	Type        string            `json:"cell_type"`
	Metadata    struct{}          `json:"metadata"`
	Source      []string          `json:"source"`
	Attachments map[string]bundle `json:"attachments,omitempty"`
	Count       **int             `json:"execution_count,omitzero"`
	Outputs     []*output         `json:"outputs,omitzero"`
}

// Download is the notebook as readers may have it. It is built from what the Markdown shows, less the ranges that are
// cut from that, and less the solutions if they are withheld. Of the metadata it keeps only the kernel's.
func (n *Notebook) Download(cuts []diag.Range, withholds bool) []byte {
	removed := map[*diag.Source][]bool{} // by byte
	for _, cut := range cuts {
		for source, r := range n.Markdown.Origins(cut) {
			if removed[source] == nil {
				removed[source] = make([]bool, len(source.Text))
			}
			for i := r.Start; i < r.End; i++ {
				removed[source][i] = true
			}
		}
	}
	isLeftOut := func(shownAt diag.Range) bool {
		overlaps := func(cut diag.Range) bool { return cut.Start < shownAt.End && shownAt.Start < cut.End }
		return shownAt.Start == shownAt.End || slices.ContainsFunc(cuts, overlaps)
	}

	// Cells are written one by one, a line each, since encoding the whole would take several times its size.
	file := bytes.NewBuffer(make([]byte, 0, len(n.file.Text)))
	encoder, separator := json.NewEncoder(file), ""
	encoder.SetEscapeHTML(false)
	file.WriteString(`{"nbformat": 4, "nbformat_minor": 4, "cells": [`)
	for _, c := range n.Cells {
		text := c.publishedText(removed[c.source], withholds)
		saved := savedCell{Type: c.Type, Source: slices.AppendSeq([]string{}, strings.Lines(text))}
		if c.Type == "code" {
			saved.Count = &c.Count
			saved.Outputs = slices.DeleteFunc(append([]*output{}, c.Outputs...), func(o *output) bool {
				return withholds && c.options.Solution || isLeftOut(o.shownAt)
			})
		} else {
			saved.Attachments = c.attachmentsOf(text)
		}
		// An empty cell is where a student is to write.
		isBlank := c.Type == "code" && strings.TrimSpace(c.source.Text) == ""
		if text != "" || len(saved.Outputs) > 0 || isBlank {
			file.WriteString(separator)
			_ = encoder.Encode(saved) // all of it came from JSON
			separator = ","
		}
	}
	kernel := map[string]json.RawMessage{}
	for _, key := range []string{"kernelspec", "language_info"} {
		if value := n.Metadata[key]; value != nil {
			kernel[key] = value
		}
	}
	return fmt.Appendf(file.Bytes(), `], "metadata": %s}`, encode(kernel))
}

// publishedText leaves a comment in place of withheld code, at its indentation, and no ticks in lists of choices.
func (c *cell) publishedText(removed []bool, withholds bool) string {
	var b strings.Builder
	for _, p := range c.parts {
		if p.solution && withholds {
			if first := c.source.Text[p.lines[0].Start:p.lines[0].End]; c.Type == "code" {
				fmt.Fprintf(&b, "%s# …\n", first[:len(first)-len(strings.TrimLeft(first, " \t"))])
			}
			continue
		}
		for _, line := range p.lines {
			for i := line.Start; i < line.End; i++ {
				if removed == nil || !removed[i] {
					b.WriteByte(c.source.Text[i])
				}
			}
		}
	}
	text := strings.TrimRight(b.String(), " \t\n")
	if withholds && c.Type == "markdown" {
		return tick.ReplaceAllString(text, "$1 ]")
	}
	return text
}

// tick marks the right choice of a list.
var tick = regexp.MustCompile(`((?:[-*+]|\d[.)])[ \t]+\[)[xX]\]`)

// attachmentsOf lists the attachments that a text refers to.
func (c *cell) attachmentsOf(text string) map[string]bundle {
	used := map[string]bundle{}
	for _, rest := range strings.Split(text, "attachment:")[1:] {
		if name, length := c.attachment(rest); length > 0 {
			used[name] = c.Attachments[name]
		}
	}
	return used
}

// WithFrontMatter is the whole notebook with a raw cell of front matter in place of its own.
func (n *Notebook) WithFrontMatter(text string) []byte {
	var whole map[string]json.RawMessage
	var cells []map[string]any                      // of any shape, as in the file
	_ = json.Unmarshal([]byte(n.file.Text), &whole) // it has been read before
	decoder := json.NewDecoder(bytes.NewReader(whole["cells"]))
	decoder.UseNumber()
	_ = decoder.Decode(&cells)

	front := map[string]any{"cell_type": "raw", "metadata": struct{}{}, "source": strings.TrimSpace(text)}
	if len(cells) > 0 && cells[0]["id"] != nil {
		front["id"] = fmt.Sprintf("front-matter-%d", len(cells))
	}
	if i := slices.Index(n.Cells, n.front); i >= 0 {
		cells[i]["source"] = n.front.source.Text[n.body:]
		if strings.TrimSpace(n.front.source.Text[n.body:]) == "" {
			cells = slices.Delete(cells, i, i+1)
		}
	}
	whole["cells"] = encode(slices.Insert(cells, 0, front))
	return encode(whole)
}

// encode indents as Jupyter does.
func encode(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(value) // all of it came from JSON
	return b.Bytes()
}
