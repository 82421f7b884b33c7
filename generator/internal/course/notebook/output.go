package notebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// An output of more than longOutput lines shows its first few, and folds the rest.
const longOutput, shownLines = 30, 15

// outputs writes those of the cell. The chunks of a stream join into one block.
func (w *writer) outputs() {
	c := w.cell
	var stream strings.Builder
	var chunks []*output
	flush := func() {
		start := w.Len()
		w.text(stream.String())
		for _, chunk := range chunks {
			chunk.shownAt = diag.Range{Start: start, End: w.Len()}
		}
		stream, chunks = strings.Builder{}, nil
	}
	for _, o := range c.Outputs {
		switch {
		case o.Name == "stdout" && c.options.RemoveStdout, o.Name == "stderr" && c.options.RemoveStderr:
		case o.Type == "error" && c.options.RemoveInput: // a traceback quotes the code
		case o.Type == "stream" && o.Text != nil:
			stream.WriteString(string(*o.Text))
			chunks = append(chunks, o)
		default:
			flush()
			start := w.Len()
			w.output(o)
			w.lines("")
			o.shownAt = diag.Range{Start: start, End: w.Len()}
		}
	}
	flush()
}

var (
	// mathOutput tells a formula from a table or a document in LaTeX.
	mathOutput    = regexp.MustCompile(`^\s*(?:\$|\\\[|\\\(|\\begin\{(?:equation|align|gather|eqnarray|multline))`)
	displayedMath = regexp.MustCompile(`(?s)^\s*\$\\displaystyle\b([^$]*)\$\s*$`)
)

// output writes the richest form that a page can show without running a script.
func (w *writer) output(o *output) {
	if o.Type == "error" {
		w.text(strings.Join(o.Traceback, "\n"))
		return
	}
	// The download keeps only what sizes a picture.
	maps.DeleteFunc(o.Metadata, func(key string, _ json.RawMessage) bool { return !slices.Contains(imageTypes, key) })
	page, latex := w.readHTML(o.Data.text("text/html")), o.Data.text("text/latex")
	if page.hides {
		defer delete(o.Data, "text/html") // from the download
	}
	switch {
	case page.hasTable:
		w.html(page)
	case mathOutput.MatchString(latex):
		w.generated(displayedMath.ReplaceAllString(latex, "$$$$$1$$$$"))
	case w.picture(o):
	case o.Data["text/markdown"] != nil:
		w.generated(o.Data.text("text/markdown"))
	case page.isActive && !page.hasForm || needsScript(o.Data):
		w.omitted = append(w.omitted, w.cell)
	case page.markup != "" && !page.isActive && !page.hasForm:
		w.html(page)
	case o.Data["text/html"] == nil || page.hasForm: // or else it held only styles
		w.text(o.Data.text("text/plain"))
	}
}

func needsScript(b bundle) bool {
	for mediaType := range b {
		if mediaType == "application/javascript" || strings.HasPrefix(mediaType, "application/vnd.") &&
			!strings.Contains(mediaType, "colaboratory") { // which only annotates plain text
			return true
		}
	}
	return false
}

// generated writes Markdown that code has made. Its problems stand at the start of the cell.
func (w *writer) generated(markdown string) {
	var b diag.Builder
	b.Replace(w.cell.source, diag.Range{}, markdown)
	var lines []diag.Range
	offset := 0
	for line := range strings.Lines(markdown) {
		lines = append(lines, diag.Range{Start: offset, End: offset + len(line)})
		offset += len(line)
	}
	w.markdown(b.Source(w.file.Path), lines)
}

// picture writes the output's image, and reports whether it has one.
func (w *writer) picture(o *output) bool {
	file, mediaType := w.image(o.Data)
	if file == "" {
		return mediaType != ""
	}
	var size struct{ Width float64 } // less than its pixels if it is drawn for a fine screen
	width := ""
	if json.Unmarshal(o.Metadata[mediaType], &size) == nil && size.Width >= 1 {
		width = fmt.Sprintf(` width="%.0f"`, size.Width)
	}
	if options := &w.cell.options; strings.HasPrefix(options.Label, "fig-") {
		w.lines(fmt.Sprintf("![%s](%s){#%s}", options.Caption, file, options.Label))
		options.Label, options.Caption = "", ""
	} else {
		w.lines(fmt.Sprintf(`<p class="output"><img src="%s" alt="%s"%s></p>`, file, escape(options.Caption), width))
	}
	return true
}

func (w *writer) html(page htmlOutput) {
	w.folded(page.rows > longOutput, func() { w.lines(`<div class="output">`+page.markup+"</div>", "") })
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[ -/]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f]`)

// text writes what a terminal would show in the end: of a progress bar, only its last state.
func (w *writer) text(text string) {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(terminalCodes.ReplaceAllString(text, ""), " \r\n")) {
		line = strings.TrimRight(line, "\r\n")
		if line = line[strings.LastIndexByte(line, '\r')+1:]; line != "" || lines != nil {
			lines = append(lines, line)
		}
	}
	fence := fenceFor(strings.Join(lines, "\n"))
	block := func(lines []string) {
		w.lines(fence + "output")
		w.lines(lines...)
		w.lines(fence, "")
	}
	if len(lines) > longOutput {
		block(lines[:shownLines])
		w.folded(true, func() { block(lines[shownLines:]) })
	} else if lines != nil {
		block(lines)
	}
}
