package tex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	"urok/generator/internal/diag"
)

// explain turns KaTeX's complaint about the rewritten formula into one about the author's.
func (r *request) explain(f failure) *Error {
	err := &Error{Message: f.Message, Fix: f.Fix}
	if name, ok := strings.CutPrefix(f.Message, "Undefined control sequence: "); ok {
		err.Message = "unknown command " + name
		if closest := r.closestCommand(name); closest != "" {
			err.Fix = "did you mean " + closest + "?"
		}
	} else if len(f.Message) > 1 && unicode.IsLower(rune(f.Message[1])) {
		err.Message = strings.ToLower(f.Message[:1]) + f.Message[1:]
	}
	err.Message = strings.ReplaceAll(err.Message, "'EOF'", "the end of the formula")

	offset, macro := r.locate(f)
	err.Offset = r.origin(offset)
	if macro != nil && macro.via != "" {
		err.Message += " (in the macro " + macro.name + ")"
	}
	return err
}

var commandPattern = regexp.MustCompile(`\\[a-zA-Z@]+`)

// locate returns a failure's offset in the rewritten body, and the definition that holds it, if any.
func (r *request) locate(f failure) (int, *use) {
	if f.Position != nil {
		offset := byteOffset(r.input.source, *f.Position)
		for i, u := range r.uses {
			if offset <= len(u.source) {
				return u.offset, &r.uses[i]
			}
			offset -= len(u.source) + len("\n")
		}
		return offset, nil
	}
	// With no position, the best guess is the command that the message names.
	command := commandPattern.FindString(f.Message)
	if offset := findToken(r.body.text, command); offset >= 0 {
		return offset, nil
	}
	for i, u := range r.uses {
		if findToken(u.body, command) >= 0 {
			return u.offset, &r.uses[i]
		}
	}
	return skipBlank(r.body.text, 0), nil
}

func findToken(src, token string) int {
	for l := (lexer{src: src}); l.next() != ""; {
		if src[l.start:l.end] == token {
			return l.start
		}
	}
	return -1
}

// byteOffset converts one of JavaScript's offsets, which count UTF-16 units.
func byteOffset(src string, units int) int {
	for at, r := range src {
		if units -= utf16.RuneLen(r); units < 0 {
			return at
		}
	}
	return len(src)
}

// closestCommand prefers commands in the typed case, so that \alpah is not taken for \Alpha.
func (r *request) closestCommand(typed string) string {
	if len(typed) <= len(`\ab`) {
		return "" // too many commands are one slip away
	}
	var sameCase, otherCase []string
	consider := func(name string) {
		switch {
		case len(name) < 2 || name == typed || strings.Contains(name, "@"):
		case unicode.IsUpper(rune(name[1])) == unicode.IsUpper(rune(typed[1])):
			sameCase = append(sameCase, name[1:])
		default:
			otherCase = append(otherCase, name[1:])
		}
	}
	for name := range katexMentions() {
		consider(name)
	}
	for _, name := range []string{`\label`, `\eqref`, `\DeclareMathOperator`} {
		consider(name)
	}
	for _, d := range r.recent {
		consider(d.name)
	}
	for _, candidates := range [][]string{sameCase, otherCase} {
		if closest := diag.Closest(typed[1:], candidates); closest != "" {
			return `\` + closest
		}
	}
	return ""
}
