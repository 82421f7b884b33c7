// Package textfile turns the bytes of a lesson, a YAML file or a CSV file into text.
package textfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding reports bytes that are neither UTF-8 nor UTF-16 with a byte order mark.
var ErrEncoding = errors.New("the file is not UTF-8 text")

// Decode returns raw as UTF-8 with "\n" line ends.
// With ErrEncoding it returns the text before the first bad byte, which locates the problem.
func Decode(raw []byte) (string, error) {
	text := raw
	var err error
	// The preview reads every lesson after each save, and nearly all are plain UTF-8 already.
	if !utf8.Valid(raw) || bytes.HasPrefix(raw, []byte("\ufeff")) {
		text, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	}
	// NUL is valid UTF-8, but no text holds one.
	text, _, binary := bytes.Cut(text, []byte{0})
	if err != nil || binary {
		err = ErrEncoding
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n"), err
}
