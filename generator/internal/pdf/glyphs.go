package pdf

import (
	"bytes"
	"context"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/chromedp"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// A browser draws a character that no font has as glyph 0, and notes the character beside it:
//
//	/F4 14 Tf
//	/Span<</ActualText <FEFF0E01> >> BDC
//	<0000> Tj
//	EMC
//
// The first such character of each font gets no note.
var textOperator = regexp.MustCompile(`/(\w+) [\d.]+ Tf|/ActualText ?(<[[:xdigit:]]*>|\(.*\))|<([[:xdigit:]]+)> Tj|EMC`)

// nameMissing returns the characters that are missing from the book in a tab. The page is lost if there are any.
func nameMissing(tab context.Context, book *printed) ([]rune, error) {
	missing, err := book.missingGlyphs()
	if err != nil || !missing[utf8.RuneError] {
		return slices.Sorted(maps.Keys(missing)), err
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
	named, err := specimen.missingGlyphs()
	maps.Copy(missing, named)
	if delete(missing, decoy); len(missing) > 1 {
		delete(missing, utf8.RuneError)
	}
	return slices.Sorted(maps.Keys(missing)), err
}

// missingGlyphs are the characters that are drawn as empty boxes, with U+FFFD for those that have no note.
func (p *printed) missingGlyphs() (map[rune]bool, error) {
	search := glyphSearch{p, map[rune]bool{}}
	for _, ref := range p.pages {
		page := p.dict(ref)
		if err := search.in(page["Contents"], page["Resources"]); err != nil {
			return nil, err
		}
	}
	return search.missing, nil
}

type glyphSearch struct {
	*printed
	missing map[rune]bool
}

// in reads the content of a page or of a form, and the forms that it draws.
func (s glyphSearch) in(content, resources types.Object) error {
	stream, _, err := s.DereferenceStreamDict(content)
	if err != nil || stream == nil {
		return err
	}
	const limit = 1 << 30
	if err := stream.DecodeWithLimit(limit); err != nil {
		return err
	}
	s.scan(stream.Content, s.dict(s.dict(resources)["Font"]))
	for _, object := range s.dict(s.dict(resources)["XObject"]) {
		if form, _, _ := s.DereferenceStreamDict(object); form != nil && form.Dict["Subtype"] == types.Name("Form") {
			if err := s.in(object, form.Dict["Resources"]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s glyphSearch) scan(content []byte, fonts types.Dict) {
	var font types.Dict
	text := ""
	for line := range bytes.Lines(content) {
		// Most lines are paths, which are quicker to skip than to match.
		if !bytes.ContainsAny(line, "TE") {
			continue
		}
		for _, m := range textOperator.FindAllSubmatch(line, -1) {
			switch {
			case m[1] != nil:
				font = s.dict(fonts[string(m[1])])
			case m[2] != nil:
				text = decodeText(string(m[2]))
			case m[3] == nil:
				text = ""
			case isBox(font, m[3]):
				// A cluster is a character with its accents, and it does not say which of them is missing.
				char, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, unicode.IsSpace))
				s.missing[char] = true
			}
		}
	}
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

// decodeText reads a PDF string with its brackets. It is "" if that fails.
func decodeText(literal string) string {
	inner := literal[1 : len(literal)-1]
	text, _ := types.StringLiteralToString(types.StringLiteral(inner))
	if literal[0] == '<' {
		text, _ = types.HexLiteralToString(types.HexLiteral(inner))
	}
	return text
}
