package bibliography

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/tex/lex"
)

var (
	accents = map[string]string{
		"\\`": "\u0300", `\'`: "\u0301", `\^`: "\u0302", `\~`: "\u0303", `\=`: "\u0304", `\u`: "\u0306", `\.`: "\u0307",
		`\"`: "\u0308", `\r`: "\u030a", `\H`: "\u030b", `\v`: "\u030c", `\d`: "\u0323", `\c`: "\u0327", `\k`: "\u0328",
	}
	signs = map[string]string{
		`\i`:                 "ı",
		`\j`:                 "ȷ",
		`\o`:                 "ø",
		`\O`:                 "Ø",
		`\l`:                 "ł",
		`\L`:                 "Ł",
		`\ss`:                "ß",
		`\ae`:                "æ",
		`\AE`:                "Æ",
		`\oe`:                "œ",
		`\OE`:                "Œ",
		`\aa`:                "å",
		`\AA`:                "Å",
		`\dj`:                "đ",
		`\DJ`:                "Đ",
		`\S`:                 "§",
		`\No`:                "№",
		`\textnumero`:        "№",
		`\copyright`:         "©",
		`\textregistered`:    "®",
		`\texttrademark`:     "™",
		`\textdegree`:        "°",
		`\dots`:              "…",
		`\ldots`:             "…",
		`\textellipsis`:      "…",
		`\textendash`:        "–",
		`\textemdash`:        "—",
		`\textquotesingle`:   "'",
		`\textquoteright`:    "’",
		`\textquoteleft`:     "‘",
		`\textquotedblleft`:  "“",
		`\textquotedblright`: "”",
		`\guillemotleft`:     "«",
		`\guillemotright`:    "»",
		`\flqq`:              "«",
		`\frqq`:              "»",
		`\textless`:          "<",
		`\textgreater`:       ">",
		`\textbar`:           "|",
		`\textbackslash`:     `\`,
		`\textasciitilde`:    "~",
		`\textasciicircum`:   "^",
		`\textquotedbl`:      `"`,
		`\textpm`:            "±",
		`\texttimes`:         "×",
		`\textminus`:         "−",
		`\textdollar`:        "$",
		`\textcopyright`:     "©",
		`\textunderscore`:    "_",
		`\cprime`:            "ʹ",
		`\TeX`:               "TeX",
		`\LaTeX`:             "LaTeX",
		`\\`:                 " ",
		`\,`:                 nbsp,
		`\;`:                 " ",
		`\-`:                 "",
		`\/`:                 "",
		`\!`:                 "",
		"~":                  nbsp,
		"{":                  "",
		"}":                  "",
	}
	// styles are the commands whose argument, or the text after them, shows without them.
	styles = regexp.MustCompile(
		`^\\(?:text(?:it|bf|rm|sc|sf|sl|tt|up|normal|subscript|superscript)|emph|mbox|url|relax|protect|it|bf|em|rm|sc|sl|tt|MakeUppercase|NoCaseChange|cyrchar|textcyrillic|textlatin|ensuremath|mkbib(?:emph|italic|bold))$`,
	)
	ligatures = strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”", "<<", "«", ">>", "»")
	spaces    = regexp.MustCompile(`[ \t\n]+`)
	entity    = regexp.MustCompile(`&#?\w+;`)
	htmlStyle = regexp.MustCompile(`</?(?:i|b|em|sub|sup|scp)>`)

	// formula matches $…$, and the \$…\$ that Zotero and Google Scholar make of it.
	formula       = regexp.MustCompile(`\\\$((?:[^$\d][^$]*)?[\\_^][^$]*|[A-Za-z])\\\$|\\.|\$((?:\\.|[^$\\])+)\$`)
	scholarSlash  = strings.NewReplacer(`$\backslash$`, `{\textbackslash}`, `$\{$`, `\{`, `$\}$`, `\}`)
	markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<>$&~^=%@{}#|]|://|www\\.")
)

// letters are the commands in which an export to ASCII spells Russian and Greek: \CYRSH, \cyri, \textalpha.
var letters = func() map[string]string {
	byCommand := map[string]string{}
	russian, greek := []rune("абвгдеёжзийклмнопрстуфхцчшщъыьэюя"), []rune("αβγδεζηθικλμνξοπρστυφχψω")
	for i, name := range strings.Fields("a b v g d e yo zh z i ishrt k l m n o p r s t u f h c ch sh shch hrdsn ery sftsn erev yu ya") {
		letter := string(russian[i])
		byCommand[`\cyr`+name], byCommand[`\CYR`+strings.ToUpper(name)] = letter, strings.ToUpper(letter)
	}
	for i, name := range strings.Fields("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi chi psi omega") {
		for _, prefix := range []string{`\`, `\text`} {
			letter := string(greek[i])
			byCommand[prefix+name], byCommand[prefix+strings.ToUpper(name[:1])+name[1:]] = letter, strings.ToUpper(letter)
		}
	}
	return byCommand
}()

// toMarkdown converts a value in LaTeX. Its formulas stay formulas.
func toMarkdown(value string) string {
	value = scholarSlash.Replace(htmlStyle.ReplaceAllString(strings.ReplaceAll(value, "\n", " "), ""))
	var markdown strings.Builder
	done := 0
	for _, m := range formula.FindAllStringSubmatchIndex(value, -1) {
		var tex string
		switch {
		case m[2] >= 0:
			tex = decode(value[m[2]:m[3]])
		case m[4] >= 0:
			tex = value[m[4]:m[5]]
		default:
			continue
		}
		markdown.WriteString(escape(decode(value[done:m[0]])) + `\(` + tex + `\)`)
		done = m[1]
	}
	markdown.WriteString(escape(decode(value[done:])))
	return strings.TrimSpace(spaces.ReplaceAllString(markdown.String(), " "))
}

// toText converts a value in LaTeX that has no formulas.
func toText(value string) string {
	return strings.TrimSpace(spaces.ReplaceAllString(decode(value), " "))
}

// decode turns LaTeX's accents, signs and ligatures into characters. A command that it does not know stays as it is.
func decode(latex string) string {
	// Exports leave % unescaped and HTML's entities in, and mean no comment or table by them.
	latex = entity.ReplaceAllStringFunc(strings.ReplaceAll(latex, `\&`, "&"), html.UnescapeString)
	latex = strings.ReplaceAll(strings.ReplaceAll(latex, `\%`, "%"), "%", `\%`)
	var text strings.Builder
	var accent string // waits for its letter
	done := 0
	for start, token := range lex.Tokens(latex) {
		text.WriteString(latex[done:start])
		done = start + len(token)
		shown, known := signs[token]
		if letter, ok := letters[token]; ok {
			shown, known = letter, true
		}
		switch {
		case accents[token] != "":
			accent, known = accents[token], true
		case styles.MatchString(token):
			known = true
		case !known && !lex.IsWord(token):
			shown = strings.TrimPrefix(token, `\`)
		case !known && strings.HasPrefix(latex[done:], "{"):
			shown = token + " "
		case !known:
			shown = token
		}
		if accent != "" && shown != "" {
			shown, accent = strings.NewReplacer("ı", "i", "ȷ", "j").Replace(shown)+accent, ""
		} else if token == "}" {
			accent = ""
		}
		text.WriteString(shown)
		if known && lex.IsWord(token) {
			done = len(latex) - len(strings.TrimLeft(latex[done:], " "))
		}
	}
	return norm.NFC.String(ligatures.Replace(text.String() + latex[done:]))
}

// escape keeps Markdown from reading text as markup. It uses entities, since \[ and \( would open formulas.
func escape(text string) string {
	return markdownSigns.ReplaceAllStringFunc(text, func(sign string) string {
		return fmt.Sprintf("&#%d;%s", sign[0], sign[1:])
	})
}
