package notebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/include"
	"urok/generator/internal/markdown/dialect/jupyter"
	"urok/generator/internal/markdown/metadata"
)

// writer writes a notebook's Markdown.
type writer struct {
	*Notebook
	diag.Builder
	report func(diag.Problem)
	cell   *cell // the one being written
	// prefix starts each line. A solution is a quote, which nothing that it holds can close.
	prefix  string
	omitted []*cell // for each output that cannot be shown

	defaults jupyter.Cell // of the cells of code
	open     []region
}

func (w *writer) write(isKey func(string) bool, settings []string) {
	w.cell = &cell{source: diag.NewSource(w.file.Path, "")}
	own := w.frontMatter(isKey)
	stored := "execute: " + string(w.Metadata["execute"]) // JSON is YAML
	w.defaults = jupyter.DefaultCell(
		metadata.Read(append([]string{own, stored}, settings...)),
		deckFormat.MatchString(own),
	)
	w.defaults.RemoveInput = w.defaults.RemoveInput || string(w.Metadata["hide_input"]) == "true"
	for _, c := range w.Cells {
		w.cell = c
		start, wasOpen := 0, len(w.open)
		if c == w.front {
			start = w.body
		}
		w.read(c, start)
		isRaw := c.Type != "code" && c.Type != "markdown" && strings.TrimSpace(c.source.Text[start:]) != ""
		if c.isSpeakerNotes() {
			note := c.source.Notef(start, "this cell is a speaker's notes, so it is left out")
			w.report(note.WithFix("to publish it, give it another slide type"))
		} else if isRaw && len(w.open) == wasOpen && !c.options.RemoveCell {
			note := c.source.Notef(start, "a %s cell is left out", c.Type)
			w.report(note.WithFix("make it a Markdown cell to show it"))
			if c != w.front {
				w.RawCells = append(w.RawCells, c.source)
			}
		}
		w.input()
		if !c.options.RemoveCell && !c.options.RemoveOutput && len(c.Outputs) > 0 {
			w.enter(c.options.Solution)
			w.folded(c.options.FoldOutput, w.outputs)
		}
		w.lines("")
	}
	for _, r := range w.open {
		problem := r.source.Errorf(r.offset, "this BEGIN %s is not closed", r.name)
		w.report(problem.WithFix("add a line of END " + r.name))
	}
	if len(w.omitted) > 0 {
		note := w.omitted[0].source.Notef(0, "scripts and widgets are left out, in %s of this notebook",
			diag.Plural(len(w.omitted), "output"))
		w.report(note.WithFix("draw a still image, as PNG or SVG, where readers need one"))
	}
}

// frontMatterCell captures the opening line, the fields, and the closing line if there is one.
var frontMatterCell = regexp.MustCompile(
	`\A(\s*---[ \t]*\n)([ \t]*[a-z#](?s:.*?))(?:\n(?:---|\.\.\.)[ \t]*(?:\n|\z)|\z)`,
)

// frontMatter writes that of the first cell or of a raw one, with the keys of the notebook's metadata.
// It returns the fields that the cell has.
func (w *writer) frontMatter(isKey func(string) bool) string {
	var fields diag.Range
	for i, c := range w.Cells {
		if c.Type != "raw" && (c.Type != "markdown" || i > 0) {
			continue
		}
		if m := frontMatterCell.FindStringSubmatchIndex(c.source.Text); m != nil && (c.Type == "raw" || m[5] < m[1]) {
			w.cell, w.front, w.body, fields = c, c, m[1], diag.Range{Start: m[4], End: m[5]}
			break
		}
	}
	own := w.cell.source.Text[fields.Start:fields.End]
	var more []string
	for _, key := range slices.Sorted(maps.Keys(w.Metadata)) {
		if isKey(strings.ToLower(key)) && !strings.Contains("\n"+own, "\n"+key+":") {
			more = append(more, key+": "+strings.ReplaceAll(string(w.Metadata[key]), "\n", " "))
		}
	}
	if w.front != nil || more != nil {
		w.lines("---")
		w.Copy(w.cell.source, fields)
		w.lines(slices.Concat([]string{""}, more, []string{"---"})...)
	}
	return own
}

// lines writes lines that the cell does not have.
func (w *writer) lines(lines ...string) {
	for _, line := range lines {
		w.Replace(w.cell.source, diag.Range{}, w.prefix+line+"\n")
	}
}

// enter opens or closes a solution, unless the text is already where it should be.
func (w *writer) enter(solution bool) {
	if solution == (w.prefix != "") {
		return
	}
	w.prefix = ""
	w.lines("")
	if solution {
		w.prefix = "> "
		w.lines("[!SOLUTION]", "")
	}
}

func (w *writer) folded(fold bool, content func()) {
	if fold {
		w.lines(":::::::: {.details}")
		defer w.lines("::::::::", "")
	}
	content()
}

func (w *writer) input() {
	source := w.cell.source
	for _, p := range w.cell.parts {
		filled := withoutBlankEnds(source, p.lines)
		if len(filled) == 0 {
			continue
		}
		w.enter(p.solution)
		p.shownAt.Start = w.Len()
		w.folded(w.cell.options.FoldInput, func() {
			if w.cell.Type == "markdown" {
				w.markdown(source, p.lines)
				return
			}
			fence := fenceFor(source.Text[filled[0].Start:filled[len(filled)-1].End])
			w.lines(fence + w.language())
			for _, line := range filled {
				w.copyLine(source, line, nil)
			}
			w.lines(fence, "")
		})
		p.shownAt.End = w.Len()
	}
}

func withoutBlankEnds(source *diag.Source, lines []diag.Range) []diag.Range {
	isBlank := func(line diag.Range) bool { return strings.TrimSpace(source.Text[line.Start:line.End]) == "" }
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// fenceFor is longer than any run of backticks in code.
func fenceFor(code string) string {
	longest, run := 2, 0
	for i := range len(code) {
		run++
		if code[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

// markdown closes a block of code that its cell leaves open, since Jupyter shows each cell by itself.
// A comment that is left open would end at some arrow in the code below, so that is an error.
func (w *writer) markdown(source *diag.Source, lines []diag.Range) {
	var fence include.Fence
	comment := -1 // the offset of one that is open
	for _, line := range lines {
		text := source.Text[line.Start:line.End]
		var pictures [][]int
		fence.Read(text)
		if fence.Marker == "" && strings.Contains(text, ":") {
			pictures = pictureStart.FindAllStringSubmatchIndex(text, -1)
		}
		if fence.Marker == "" && (comment >= 0 || strings.Contains(text, "<!--")) {
			for _, m := range commentMark.FindAllStringIndex(text, -1) {
				if mark := text[m[0]:m[1]]; mark == "<!--" && comment < 0 {
					comment = line.Start + m[0]
				} else if strings.Contains(mark, "-->") {
					comment = -1
				}
			}
		}
		w.copyLine(source, line, pictures)
	}
	if comment >= 0 {
		w.report(source.Errorf(comment, "this comment is not closed in its cell").WithFix("end it with -->"))
	}
	if fence.Marker != "" && fence.Prefix == "" {
		w.lines(fence.Marker)
	}
	w.lines("")
}

// commentMark also matches code, in which no comment opens.
var commentMark = regexp.MustCompile("`[^`]*`|<!--|-->")

// pictureStart captures how the address of a picture starts, if the cell itself holds the picture.
var pictureStart = regexp.MustCompile(`(?:\]\(<?|\]: |src=["']?)(attachment:|data:(image/[a-z+]+);base64,)`)

// copyLine puts the path of its file in place of each picture that pictureStart has matched.
func (w *writer) copyLine(source *diag.Source, line diag.Range, pictures [][]int) {
	w.Replace(source, diag.Range{Start: line.Start, End: line.Start}, w.prefix)
	text, done := source.Text[line.Start:line.End], line.Start
	for _, m := range pictures {
		var file string
		var length int
		rest := text[m[3]:]
		if m[4] >= 0 {
			length = strings.IndexAny(rest+" ", ")\"'> \n")
			file = w.saveImage(text[m[4]:m[5]], rest[:length], true)
		} else {
			var name string
			name, length = w.cell.attachment(rest)
			file, _ = w.image(w.cell.Attachments[name])
		}
		address := diag.Range{Start: line.Start + m[2], End: line.Start + m[3] + length}
		if file != "" && address.Start >= done {
			w.Copy(source, diag.Range{Start: done, End: address.Start})
			w.Replace(source, address, file)
			done = address.End
		}
	}
	w.Copy(source, diag.Range{Start: done, End: line.End})
	if !strings.HasSuffix(text, "\n") {
		w.Replace(source, diag.Range{Start: line.End, End: line.End}, "\n")
	}
}

// attachment finds the one whose name starts a text, and the length of that name there.
func (c *cell) attachment(text string) (found string, length int) {
	for name := range c.Attachments {
		for _, spelling := range []string{name, url.PathEscape(name), strings.ReplaceAll(name, " ", "%20")} {
			if strings.HasPrefix(text, spelling) && len(spelling) > length {
				found, length = name, len(spelling)
			}
		}
	}
	return found, length
}

// imageTypes are in order of preference.
var imageTypes = []string{"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"}

// image saves the best picture of a bundle. The file is "" if there is none.
func (w *writer) image(b bundle) (file, mediaType string) {
	for _, mediaType := range imageTypes {
		if data := b.text(mediaType); data != "" {
			return w.saveImage(mediaType, data, !strings.Contains(data, "<")), mediaType
		}
	}
	return "", ""
}

// saveImage names a file by its content, so that a browser never shows the picture of an earlier run.
func (w *writer) saveImage(mediaType, data string, isBase64 bool) (file string) {
	content := []byte(data)
	if !slices.Contains(imageTypes, mediaType) {
		return ""
	}
	if isBase64 {
		var err error
		content, err = base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(content))
		if err != nil || len(content) == 0 {
			w.report(w.cell.source.Warningf(0, "a picture of this cell is damaged, and is left out").
				WithFix("run the cell, or paste the picture, again"))
			return ""
		}
	}
	sum := sha256.Sum256(content)
	extension := strings.TrimSuffix(strings.TrimPrefix(mediaType, "image/"), "+xml")
	file = fmt.Sprintf("cell-images/%x.%s", sum[:8], extension)
	w.Images[file] = content
	return file
}
