package pdf

import (
	"bytes"
	"iter"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// drawing is the content stream of a page, or of a form that a page draws.
type drawing struct {
	*types.StreamDict
	fonts types.Dict
}

// readDrawing adds a stream and the forms that it draws to p.drawings, and returns the stream's content.
func (p *printed) readDrawing(object, resources types.Object) ([]byte, error) {
	ref, _ := object.(types.IndirectRef)
	stream, _, err := p.DereferenceStreamDict(object)
	if err != nil || stream == nil {
		return nil, err
	}
	const limit = 1 << 30
	if err := stream.DecodeWithLimit(limit); err != nil {
		return nil, err
	}
	p.drawings[ref.ObjectNumber.Value()] = drawing{stream, p.dict(p.dict(resources)["Font"])}
	for _, object := range p.dict(p.dict(resources)["XObject"]) {
		if form, _, _ := p.DereferenceStreamDict(object); form != nil && form.Dict["Subtype"] == types.Name("Form") {
			if _, err := p.readDrawing(object, form.Dict["Resources"]); err != nil {
				return nil, err
			}
		}
	}
	return stream.Content, nil
}

// An operator is a line of a drawing. A browser ends the line after each that concerns text:
//
//	/F4 14 Tf                             setFont
//	/Span<</ActualText <FEFF0E01> >> BDC  beginNote: the text that the next glyphs stand for, if their font does not say
//	7.97 0 Td <0000> Tj                   showGlyphs
//	EMC                                   endMark
type operator struct {
	kind    operatorKind
	operand []byte // the font's name, the note with its brackets, or the glyphs' hexadecimal digits
	line    []byte
}

type operatorKind int

const (
	other operatorKind = iota
	setFont
	beginNote
	showGlyphs
	endMark
)

const noteStart, noteEnd = "/Span<</ActualText ", " >> BDC"

func operators(content []byte) iter.Seq[operator] {
	return func(yield func(operator) bool) {
		for line := range bytes.Lines(content) {
			op, text := operator{line: line}, bytes.TrimSpace(line)
			if rest, ok := bytes.CutSuffix(text, []byte("> Tj")); ok {
				op.kind, op.operand = showGlyphs, rest[bytes.LastIndexByte(rest, '<')+1:]
			} else if bytes.HasSuffix(text, []byte(" Tf")) {
				op.kind = setFont
				op.operand, _, _ = bytes.Cut(text[bytes.LastIndexByte(text, '/')+1:], []byte(" "))
			} else if rest, ok := bytes.CutPrefix(text, []byte(noteStart)); ok {
				op.kind, op.operand = beginNote, bytes.TrimSuffix(rest, []byte(noteEnd))
			} else if string(text) == "EMC" {
				op.kind = endMark
			}
			if !yield(op) {
				return
			}
		}
	}
}

// decodeText reads a PDF string with its brackets. It is "" if that fails.
func decodeText(literal string) (text string) {
	if digits, ok := strings.CutPrefix(literal, "<"); ok {
		text, _ = types.HexLiteralToString(types.HexLiteral(strings.TrimSuffix(digits, ">")))
	} else {
		text, _ = types.StringLiteralToString(types.StringLiteral(strings.TrimSuffix(strings.TrimPrefix(literal, "("), ")")))
	}
	return text
}
