package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The delimiters of a directive.
const (
	Open  = "<<"
	Close = ">>"
)

// Name returns the name of the directive that text starts with, as typed: the word after "<<", if a space or
// ">>" follows it. The word needs a Latin letter, so that <<слово>> is text while <<mаp>> with a Cyrillic а
// can still be explained.
func Name(text string) (name string, ok bool) {
	rest, ok := strings.CutPrefix(text, Open)
	if !ok {
		return "", false
	}
	latin := false
	for i, r := range rest {
		switch {
		case IsLatin(r):
			latin = true
		case unicode.Is(unicode.Cyrillic, r), i > 0 && (r == '_' || r == '-' || '0' <= r && r <= '9'):
		default:
			return rest[:i], latin && (unicode.IsSpace(r) || strings.HasPrefix(rest[i:], Close))
		}
	}
	return rest, latin
}

// End returns the length of the directive that text starts with, through its ">>", or -1 if text does not close it.
// A ">>" inside a quoted string closes nothing, and a "<<" outside one means that the directive was left open.
func End(text string) int {
	for i := len(Open); i < len(text); {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, Close):
			return i + len(Close)
		case strings.HasPrefix(rest, Open):
			return -1
		case startsString(rest):
			n := stringEnd(rest)
			if n < 0 {
				return -1
			}
			i += n
		default:
			i++
		}
	}
	return -1
}

func startsString(text string) bool {
	return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "“")
}

// stringEnd returns the length of the quoted string that text starts with, or -1.
// In "…" a backslash protects the next character; “…” nests. A <<value …>> inside may have quotes of its own.
func stringEnd(text string) int {
	opener, i := utf8.DecodeRuneInString(text)
	for depth := 1; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == '\\':
			_, escaped := utf8.DecodeRuneInString(text[i+size:])
			size += escaped
		case r == '<':
			size = max(size, innerValueEnd(text[i:]))
		case opener == '“' && r == '“':
			depth++
		case opener == '“' && r == '”', opener == '"' && r == '"':
			if depth--; depth == 0 {
				return i + size
			}
		}
		i += size
	}
	return -1
}

// innerValueEnd returns the length of the <<value …>> that text starts with, or 0.
func innerValueEnd(text string) int {
	if name, ok := Name(text); !ok || !strings.EqualFold(name, "value") {
		return 0
	}
	body, _, _ := strings.Cut(text[len(Open):], Open)
	if end := strings.Index(body, Close); end >= 0 {
		return len(Open) + end + len(Close)
	}
	return 0
}
