package pdf

import (
	"bytes"
	"strings"
)

const softHyphen = "\u00ad"

// KaTeX sets a zero-width space under each subscript. Below a line that ends in a hyphen, a reader of PDF takes it
// for the rest of the word.
var invisible = strings.NewReplacer(softHyphen, "", "\u200b", "")

// dropSoftHyphens keeps words whole for searching and copying. A browser draws each soft hyphen as an empty glyph
// with a note, and the hyphen that ends a line as another glyph after it.
func (u *update) dropSoftHyphens() {
	for number, d := range u.file.drawings {
		if hasSoftHyphens(d.Content) {
			u.replaceStream(number, d.Dict, withoutInvisible(d.Content))
		}
	}
}

func hasSoftHyphens(content []byte) bool {
	for op := range operators(content) {
		if op.kind == beginNote && strings.Contains(decodeText(string(op.operand)), softHyphen) {
			return true
		}
	}
	return false
}

func withoutInvisible(content []byte) []byte {
	kept := make([]byte, 0, len(content))
	dropping := false
	for op := range operators(content) {
		switch {
		case op.kind == beginNote:
			note := decodeText(string(op.operand))
			if rest := invisible.Replace(note); rest == note {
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
