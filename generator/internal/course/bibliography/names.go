package bibliography

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const nbsp = "\u00a0"

// A name is a person's, in plain text. An organisation's, or one in Han, has only a surname.
type name struct {
	surname  string
	initials []string // "J.", "J.-P."
	suffix   string   // "Jr."
}

type names struct {
	list   []name
	others bool // the list ends in "and others"
}

func (n names) exceeds(count int) bool { return len(n.list) > count || n.others && len(n.list) > 0 }

func (n names) join(separator string, spell func(name) string) string {
	spelled := make([]string, len(n.list))
	for i, person := range n.list {
		spelled[i] = spell(person)
	}
	return strings.Join(spelled, separator)
}

func (n names) markdown() string { return n.join(", ", name.surnameFirst) }

func (n name) surnameFirst() string {
	return escape(join(nbsp, n.surname, strings.Join(n.initials, nbsp), n.suffix))
}

func (n name) initialsFirst() string {
	return escape(join(nbsp, strings.Join(n.initials, nbsp), n.surname, n.suffix))
}

// withoutStops is Bishop C M.
func (n name) withoutStops() string {
	rest := join(" ", strings.Join(n.initials, " "), n.suffix)
	return escape(join(" ", n.surname, strings.ReplaceAll(rest, ".", "")))
}

func (n name) withSuffix(suffix string) name {
	n.suffix = toText(suffix)
	return n
}

var (
	nameSeparator = regexp.MustCompile(`(?i)\s+and(?:\s+|$)|\s*[;；，、]\s*`)
	comma         = regexp.MustCompile(`\s*,\s*`)
	blanks        = regexp.MustCompile(`[\s~\x{a0}]+`)
	// initialsOnly matches "И.И.", "J.-P." and "Yu.", and bareInitials Google Scholar's "ВЕ".
	initialsOnly = regexp.MustCompile(`^(?:-?\p{Lu}\p{Ll}?\.)+\p{Lu}?$`)
	bareInitials = regexp.MustCompile(`^\p{Lu}{1,3}$`)
	suffix       = regexp.MustCompile(`^(?:[JS]r\.?|I{2,3}|IV)$`)
	// juniorOrSenior is a suffix wherever it stands, while II may be initials.
	juniorOrSenior = regexp.MustCompile(`^[JS]r\.?$`)
	initial        = regexp.MustCompile(`-?\p{Lu}\p{Ll}?`)
)

// andOthers matches the end of a list that is cut short.
var andOthers = regexp.MustCompile(`(?:\s+and\s+others|[\s,]+\[?(?:et al|и др)\.?\]?|[,，;；]\s*等|\s等)\s*$`)

// parseNames reads BibTeX's "Surname, Given and Given Surname", and the lists that exports put there instead:
// "Иванов И.И., Петров П.П.", "Иванов, И. И., Петров, П. П.", and "张三,李四" with any separator.
func parseNames(field string) names {
	listed := andOthers.ReplaceAllString(field, "")
	parsed := names{others: listed != field}
	for _, written := range splitOutsideBraces(strings.TrimSpace(listed), nameSeparator) {
		parts := splitOutsideBraces(written, comma)
		if person, ok := parseKeyedName(parts); ok {
			parsed.list = append(parsed.list, person)
			continue
		}
		if len(parts) == 1 && scriptOf(written) == han {
			parts = splitOutsideBraces(parts[0], blanks)
		}
		parsed.list = append(parsed.list, namesOf(parts)...)
	}
	return parsed
}

// parseKeyedName reads BibLaTeX's "family=Berg, given=A. W., prefix=van der".
func parseKeyedName(parts []string) (name, bool) {
	values := map[string]string{}
	for _, part := range parts {
		if key, value, ok := strings.Cut(strings.Trim(part, `"`), "="); ok {
			values[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
	}
	given := strings.Fields(toText(cmp.Or(values["given-i"], values["given"]) + " " + values["patronymic"]))
	surname := join(" ", values["prefix"], values["family"])
	return newName(surname, given).withSuffix(values["suffix"]), values["family"] != ""
}

// namesOf reads what stands between commas, which is one name or several.
func namesOf(parts []string) (list []name) {
	allWhole := !slices.ContainsFunc(parts, func(part string) bool { return !isWholeName(part) })
	switch {
	case len(parts) == 3 && suffix.MatchString(parts[1]):
		return []name{newName(parts[0], splitOutsideBraces(parts[2], blanks)).withSuffix(parts[1])}
	case len(parts) == 3 && suffix.MatchString(parts[2]):
		return []name{newName(parts[0], splitOutsideBraces(parts[1], blanks)).withSuffix(parts[2])}
	case len(parts) == 2 && juniorOrSenior.MatchString(parts[1]):
		return []name{parseName(parts[0]).withSuffix(parts[1])}
	case allWhole || len(parts)%2 == 1:
		for _, part := range parts {
			list = append(list, parseName(part))
		}
	default:
		for pair := range slices.Chunk(parts, 2) {
			list = append(list, newName(pair[0], splitOutsideBraces(pair[1], blanks)))
		}
	}
	return list
}

// compoundSurnames are the common Chinese surnames of two characters, which could pass for a whole name.
const compoundSurnames = "欧阳 司马 诸葛 上官 皇甫 东方 夏侯 令狐 慕容 司徒 端木 尉迟 长孙 宇文 公孙 南宫 申屠 闻人 呼延 钟离"

// isWholeName reports whether what stands between commas is a person, rather than a surname or given names.
func isWholeName(part string) bool {
	if scriptOf(part) == han {
		return utf8.RuneCountInString(toText(part)) > 1 && !slices.Contains(strings.Fields(compoundSurnames), part)
	}
	words := splitOutsideBraces(part, blanks)
	return slices.ContainsFunc(words, initialsOnly.MatchString) &&
		slices.ContainsFunc(words, func(word string) bool { return !initialsOnly.MatchString(word) })
}

var patronymic = regexp.MustCompile(`(?:вич|вна|ична|ьич)$`)

// parseName reads a name without a comma.
func parseName(written string) name {
	words := splitOutsideBraces(written, blanks)
	last := len(words) - 1
	if last <= 0 || scriptOf(written) == han {
		return newName(written, nil)
	}
	if juniorOrSenior.MatchString(words[last]) || last > 1 && suffix.MatchString(words[last]) {
		return parseName(strings.Join(words[:last], " ")).withSuffix(words[last])
	}
	if at := slices.IndexFunc(words, initialsOnly.MatchString); at > 0 && initialsOnly.MatchString(words[last]) {
		return newName(strings.Join(words[:at], " "), words[at:]) // Иванов И. И.
	}
	if last == 1 && scriptOf(written) == cyrillic && bareInitials.MatchString(words[1]) {
		return newName(words[0], words[1:]) // Иванов ИИ
	}
	if last == 2 && patronymic.MatchString(words[2]) && !patronymic.MatchString(words[1]) &&
		!initialsOnly.MatchString(words[0]) {
		return newName(words[0], words[1:]) // Иванов Иван Иванович
	}
	// The surname starts at its particle, as in "Ludwig van Beethoven".
	at := slices.IndexFunc(words[:last], func(word string) bool {
		first, _ := utf8.DecodeRuneInString(toText(word))
		return unicode.IsLower(first)
	})
	if at < 0 {
		at = last
	}
	return newName(strings.Join(words[at:], " "), words[:at])
}

func newName(surname string, given []string) name {
	n := name{surname: toText(surname)}
	if scriptOf(n.surname) == han {
		n.surname = strings.ReplaceAll(n.surname+toText(strings.Join(given, "")), " ", "")
		return n
	}
	for _, word := range given {
		if juniorOrSenior.MatchString(word) {
			n.suffix = word
		} else {
			n.initials = append(n.initials, initialsOf(toText(word))...)
		}
	}
	return n
}

func initialsOf(given string) (initials []string) {
	var letters []string
	switch {
	case bareInitials.MatchString(given):
		letters = strings.Split(given, "")
	case initialsOnly.MatchString(given):
		letters = initial.FindAllString(given, -1)
	default:
		var parts []string // of a name such as Jean-Pierre
		for part := range strings.FieldsFuncSeq(given, func(r rune) bool { return r == '-' }) {
			first, _ := utf8.DecodeRuneInString(part)
			parts = append(parts, string(unicode.ToUpper(first))+".")
		}
		return strings.Fields(strings.Join(parts, "-"))
	}
	for _, letter := range letters {
		if last := len(initials) - 1; last >= 0 && letter[0] == '-' {
			initials[last] += letter + "."
		} else {
			initials = append(initials, letter+".")
		}
	}
	return initials
}

// splitOutsideBraces returns the pieces that are not empty. The ~ of \~n and the ; of \; part nothing.
func splitOutsideBraces(text string, separator *regexp.Regexp) (pieces []string) {
	start, counted, depth := 0, 0, 0
	for _, match := range separator.FindAllStringIndex(text, -1) {
		before := text[counted:match[0]]
		depth, counted = depth+strings.Count(before, "{")-strings.Count(before, "}"), match[0]
		if depth == 0 && !endsInCommand.MatchString(before) {
			pieces, start = append(pieces, text[start:match[0]]), match[1]
		}
	}
	return slices.DeleteFunc(append(pieces, text[start:]), func(piece string) bool { return piece == "" })
}

// endsInCommand matches a lone backslash, or an accent such as \v that a space parts from its letter.
var endsInCommand = regexp.MustCompile(`\\[uvHckr]?$`)
