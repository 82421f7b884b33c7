package tex

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex/lex"
)

// explain turns KaTeX's complaint about the rewritten formula into one about the author's.
func (r *request) explain(f failure) *diag.Fault {
	message := reword(f.Message)
	offset, holder := r.locate(f)
	if holder != nil && holder.via != "" {
		message += " (in the macro " + holder.Name + ")"
	}
	return diag.Faultf(r.origin(offset), "%s", message).WithFix(cmp.Or(f.Fix, r.suggest(f.Message)))
}

var wording = strings.NewReplacer(
	"Undefined control sequence:", "unknown command",
	"No such environment:", "unknown environment",
	"Expected 'EOF', got", "unexpected",
	"end of input", "end of the formula",
	"'EOF'", "the end of the formula",
)

// reword brings KaTeX's message into line with urok's own.
func reword(message string) string {
	message = wording.Replace(message)
	_, first := utf8.DecodeRuneInString(message)
	return strings.ToLower(message[:first]) + message[first:]
}

// fixes answer the messages that do not say what to do.
var fixes = map[string]string{
	"Expected 'EOF', got '&'":              `write \&, or put the rows inside \begin{aligned}…\end{aligned}`,
	"Expected 'EOF', got '#'":              `write \#`,
	"Can't use function '$' in math mode":  `write \$, or look for a missing $ before it`,
	"Double superscript":                   "group with braces, as in {x^a}^b or x^{ab}",
	"Double subscript":                     "group with braces, as in {x_a}_b or x_{ab}",
	`\tag works only in display equations`: displayFix,
}

const displayFix = "put the formula between $$ and $$"

// commonEnvironments are those worth suggesting.
var commonEnvironments = strings.Fields(`align aligned alignat alignedat array bmatrix Bmatrix cases dcases
	eqnarray equation gather gathered matrix multline pmatrix smallmatrix split vmatrix Vmatrix`)

func (r *request) suggest(message string) string {
	var closest string
	if name, ok := strings.CutPrefix(message, "Undefined control sequence: "); ok {
		closest = r.closestCommand(name)
	} else if name, ok := strings.CutPrefix(message, "No such environment: "); ok {
		closest = diag.Closest(strings.TrimSuffix(name, "*"), commonEnvironments)
	} else if strings.HasSuffix(message, "only in display mode.") {
		return displayFix
	}
	if closest != "" {
		return "did you mean " + closest + "?"
	}
	return fixes[message]
}

var commandPattern = regexp.MustCompile(`\\[a-zA-Z@]+`)

// locate returns a failure's offset in the rewritten body, and the definition that holds it, if any.
func (r *request) locate(f failure) (int, *use) {
	if f.Position != nil {
		offset := byteOffset(r.input.source, *f.Position)
		for i, u := range r.uses {
			if offset <= len(u.Source) {
				return u.offset, &r.uses[i]
			}
			offset -= len(u.Source) + len("\n")
		}
		return offset, nil
	}
	// With no position, the best guess is the command that the message names.
	command := commandPattern.FindString(f.Message)
	if offset := findToken(r.body.text, command); offset >= 0 {
		return offset, nil
	}
	for i, u := range r.uses {
		if findToken(u.Body, command) >= 0 {
			return u.offset, &r.uses[i]
		}
	}
	first := lex.Lexer{Source: r.body.text}
	first.Next()
	return first.Start, nil
}

func findToken(src, wanted string) int {
	for offset, token := range lex.Tokens(src) {
		if token == wanted {
			return offset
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
	for _, d := range r.recent {
		consider(d.Name)
	}
	for _, candidates := range [][]string{sameCase, otherCase} {
		if closest := diag.Closest(typed[1:], candidates); closest != "" {
			return `\` + closest
		}
	}
	return ""
}
