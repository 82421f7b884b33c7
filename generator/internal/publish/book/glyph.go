package book

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
)

// MissingGlyph is the error for a character that no font could print, at its first place in the book's sources.
func (b *Book) MissingGlyph(char rune) diag.Problem {
	message := fmt.Sprintf("no font has %#U, so the book would show an empty box", char)
	const fix = "replace the character, or install a font that has it"
	if char == utf8.RuneError {
		message = "no font has one of the characters, so the book would show an empty box"
	}
	for _, source := range b.sources() {
		if offset := strings.IndexRune(source.Text, char); offset >= 0 {
			return source.Errorf(offset, "%s", message).WithFix(fix)
		}
	}
	return diag.FileError("content/"+string(b.root.Langs()[0]),
		"%s; it may come from an HTML entity, a TeX command or the theme", message).WithFix(fix)
}

// sources are the files whose text may be in the book, lessons first.
func (b *Book) sources() []*diag.Source {
	var sources []*diag.Source
	for _, n := range b.entries {
		for _, t := range n.ShownUnder(b.root) {
			sources = append(sources, t.Source)
		}
	}
	others := []string{"content/course.yaml", "content/glossary.yaml"}
	for _, asset := range b.course.Assets {
		if ext := strings.ToLower(path.Ext(asset.File)); ext == ".svg" || ext == ".csv" {
			others = append(others, asset.File)
		}
	}
	for _, name := range others {
		if raw, err := fs.ReadFile(b.course.FS, name); err == nil {
			sources = append(sources, diag.NewSource(name, string(raw)))
		}
	}
	return sources
}
