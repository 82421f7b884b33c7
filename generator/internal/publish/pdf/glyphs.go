package pdf

import (
	"context"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/chromedp"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// nameMissing returns the characters that are missing from the book in a tab. The page is lost if there are any.
func nameMissing(tab context.Context, book *printed) ([]rune, error) {
	missing := book.missingGlyphs()
	if !missing[utf8.RuneError] {
		return slices.Sorted(maps.Keys(missing)), nil
	}
	// Each font first meets a character that nobody wrote, so that all the others get their notes.
	const decoy = 0xDFFFD
	if _, err := call[chromedp.Void](tab, "showSpecimen", string(rune(decoy))); err != nil {
		return nil, err
	}
	specimen, err := printPage(tab, false)
	if err != nil {
		return nil, err
	}
	maps.Copy(missing, specimen.missingGlyphs())
	if delete(missing, decoy); len(missing) > 1 {
		delete(missing, utf8.RuneError)
	}
	return slices.Sorted(maps.Keys(missing)), nil
}

// missingGlyphs are the characters that are drawn as empty boxes, with U+FFFD for those that have no note.
//
// A browser draws a character that no font has as glyph 0, with a note of the character. The first such character of
// each font gets no note.
func (p *printed) missingGlyphs() map[rune]bool {
	missing := map[rune]bool{}
	for _, d := range p.drawings {
		var font types.Dict
		note := ""
		for op := range operators(d.Content) {
			switch op.kind {
			case setFont:
				font = p.dict(d.fonts[string(op.operand)])
			case beginNote:
				note = decodeText(string(op.operand))
			case endMark:
				note = ""
			case showGlyphs:
				if isBox(font, op.operand) {
					// A cluster is a character with its accents, and it does not say which of them is missing.
					char, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(note, unicode.IsSpace))
					missing[char] = true
				}
			}
		}
	}
	return missing
}

func isBox(font types.Dict, digits []byte) bool {
	// macOS has a font of boxes for every script.
	if name := font.NameEntry("BaseFont"); name != nil && strings.Contains(*name, "LastResort") {
		return true
	}
	size := 1
	if font["Subtype"] == types.Name("Type0") {
		size = 2
	}
	codes, _ := hex.DecodeString(string(digits))
	for code := range slices.Chunk(codes, size) {
		if code[0] == 0 && code[len(code)-1] == 0 {
			return true
		}
	}
	return false
}
