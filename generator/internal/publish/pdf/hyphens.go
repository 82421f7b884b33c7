package pdf

import (
	"bytes"
	"strings"
)

const softHyphen = "\u00ad"

// dropSoftHyphens keeps words whole for searching and copying. A browser draws each soft hyphen as an empty glyph
// with a note, and the hyphen that ends a line as another glyph after it.
func (u *update) dropSoftHyphens() {
	for number, d := range u.file.drawings {
		if content := withoutSoftHyphens(d.Content); len(content) != len(d.Content) {
			u.replaceStream(number, d.Dict, content)
		}
	}
}

func withoutSoftHyphens(content []byte) []byte {
	kept := make([]byte, 0, len(content))
	dropping := false
	for op := range operators(content) {
		switch {
		case op.kind == beginNote:
			note := decodeText(string(op.operand))
			if rest := strings.ReplaceAll(note, softHyphen, ""); rest == note {
				kept = append(kept, op.line...)
			} else if dropping = rest == ""; !dropping { // it lies within a ligature
				kept = append(kept, noteStart+textString(rest).PDFString()+noteEnd+"\n"...)
			}
		case dropping && op.kind == showGlyphs:
			// The move before the glyph stays, since the next move adds to it.
			kept = append(append(kept, op.line[:bytes.LastIndexByte(op.line, '<')]...), '\n')
		case dropping && op.kind == endMark:
			dropping = false
		default:
			kept = append(kept, op.line...)
		}
	}
	return kept
}
