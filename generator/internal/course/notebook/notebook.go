// Package notebook turns a Jupyter notebook into the Markdown of a lesson, and back into a notebook that holds only
// what the lesson publishes. It runs no code, and follows nbformat's schema of version 4.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/dialect/jupyter"
)

// MaxBytes is the limit of a notebook's size, most of which is images.
const MaxBytes = 100 << 20

// Notebook is a notebook that has been read.
type Notebook struct {
	Markdown *diag.Source      // its problems name cells
	Images   map[string][]byte // by their paths from the notebook's folder
	RawCells []*diag.Source    // those that are left out
	// MayShowHidden is set if a region has an END and no BEGIN, so that what it was meant to hide is not known.
	MayShowHidden bool

	document
	file  *diag.Source
	front *cell // the one with the front matter, or nil
	body  int   // the offset after that
}

// document and the types below it are the parts of the format that urok reads.
type document struct {
	Cells    []*cell                    `json:"cells"`
	Metadata map[string]json.RawMessage `json:"metadata"`
	Format   int                        `json:"nbformat"`
}

type cell struct {
	Type        string            `json:"cell_type"`
	Source      multiline         `json:"source"`
	Attachments map[string]bundle `json:"attachments"`
	Outputs     []*output         `json:"outputs"`
	Count       *int              `json:"execution_count"`
	Metadata    struct {
		Tags       []string `json:"tags"`
		HideInput  bool     `json:"hide_input"`
		HideCode   bool     `json:"hideCode"`
		HideOutput bool     `json:"hideOutput"`
		CellView   string   `json:"cellView"` // Colab's
		Nbsphinx   string   `json:"nbsphinx"`
		Slideshow  struct {
			Type string `json:"slide_type"`
		} `json:"slideshow"`
		Jupyter struct {
			SourceHidden  bool `json:"source_hidden"`
			OutputsHidden bool `json:"outputs_hidden"`
		} `json:"jupyter"`
		Nbgrader struct {
			Solution bool `json:"solution"`
		} `json:"nbgrader"`
	} `json:"metadata"`

	source  *diag.Source
	options jupyter.Cell
	parts   []*part
}

type output struct {
	Type      string                     `json:"output_type"`
	Name      string                     `json:"name,omitzero"`
	Text      *multiline                 `json:"text,omitzero"`
	Data      bundle                     `json:"data,omitzero"`
	Metadata  map[string]json.RawMessage `json:"metadata,omitzero"`
	Count     json.RawMessage            `json:"execution_count,omitzero"`
	ErrorName *string                    `json:"ename,omitzero"`
	Error     *string                    `json:"evalue,omitzero"`
	Traceback []string                   `json:"traceback,omitzero"`

	shownAt diag.Range // in the Markdown; empty if it is left out
}

// bundle is one thing in several forms, by their media types.
type bundle map[string]json.RawMessage

// text is "" for a form that is absent, or is not text.
func (b bundle) text(mediaType string) string {
	var text multiline
	_ = text.UnmarshalJSON(b[mediaType])
	return string(text)
}

// multiline is a string that may be stored as a list of its lines.
type multiline string

func (m *multiline) UnmarshalJSON(raw []byte) error {
	lines := make([]string, 1)
	var target any = &lines[0]
	if bytes.HasPrefix(raw, []byte("[")) {
		target = &lines
	}
	err := json.Unmarshal(raw, target)
	*m = multiline(strings.ReplaceAll(strings.Join(lines, ""), "\r\n", "\n"))
	return err
}

// Read converts the notebook in a file. The keys of its metadata that isKey takes join its front matter.
// Settings are the YAML of Quarto's for its folders, the nearest first. It returns nil for a file that is damaged.
func Read(file *diag.Source, isKey func(string) bool, settings []string, report func(diag.Problem)) *Notebook {
	n := &Notebook{file: file, Images: map[string][]byte{}}
	if problem := n.decode(); problem != nil {
		report(*problem)
		return nil
	}
	w := &writer{Notebook: n, report: report}
	w.write(isKey, settings)
	n.Markdown = w.Source(file.Path)
	return n
}

const damagedFix = "open it in Jupyter and save it again, or restore an earlier version"

func (n *Notebook) decode() *diag.Problem {
	if err := json.Unmarshal([]byte(n.file.Text), &n.document); err != nil {
		return new(n.locate(err).WithFix(damagedFix))
	}
	if n.Format != 4 || n.Cells == nil {
		return new(n.file.Errorf(0, "this is not a notebook of format 4, with a list of cells").
			WithFix(`convert an old one with "jupyter nbconvert --to notebook --inplace"`))
	}
	for i, c := range n.Cells {
		if c == nil || c.Type == "" || slices.Contains(c.Outputs, nil) {
			const message = `the notebook is damaged: this cell has no "cell_type", or a null output`
			return new(n.cellSource(i, "").Errorf(0, message).WithFix(damagedFix))
		}
		c.source = n.cellSource(i, string(c.Source))
	}
	return nil
}

func (n *Notebook) cellSource(i int, text string) *diag.Source {
	return &diag.Source{Path: n.file.Path, Cell: i + 1, Text: strings.ReplaceAll(text, "\r", "\n")}
}

// locate puts an error of syntax at its line of the file, and a value of the wrong type at its cell.
func (n *Notebook) locate(err error) diag.Problem {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return n.file.Errorf(int(syntax.Offset)-1, "the notebook is damaged: %v", err)
	}
	var whole struct{ Cells []json.RawMessage }
	_ = json.Unmarshal([]byte(n.file.Text), &whole) // if it fails, the fault lies outside the cells
	at, offset := n.file, 0
	for i, raw := range whole.Cells {
		if inCell := json.Unmarshal(raw, new(cell)); inCell != nil {
			at, err = n.cellSource(i, ""), inCell
			break
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = int(wrong.Offset) - 1
		err = fmt.Errorf("%q cannot be a JSON %s", cmp.Or(wrong.Field, "notebook"), wrong.Value)
	}
	return at.Errorf(offset, "the notebook is damaged: %v", err)
}

// language is that of the code cells.
func (n *Notebook) language() string {
	var info, kernel struct{ Name, Language string }
	_ = json.Unmarshal(n.Metadata["language_info"], &info) // either may be absent
	_ = json.Unmarshal(n.Metadata["kernelspec"], &kernel)
	name := strings.ToLower(cmp.Or(info.Name, kernel.Language, "python"))
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || r == '+' || r == '#' {
			return r
		}
		return -1
	}, name)
}
