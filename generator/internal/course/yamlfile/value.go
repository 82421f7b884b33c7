package yamlfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
)

type kind int

const (
	scalar kind = iota
	list
	mapping
	empty
)

var kindNames = [...]string{scalar: "a single value", list: "a list", mapping: `"key: value" pairs`}

type style int

const (
	plain style = iota
	quoted
	block
)

// Value is a YAML value. A method that finds another type than it reads reports so, and gives the zero value.
type Value struct {
	doc    *document
	name   string // what messages call it
	offset int
	size   int // the number of values in it, with aliases expanded
	bytes  int // the length of their text
	kind   kind

	text   string
	style  style
	cutAt  int // the offset of a comment that was probably meant as text, or 0
	items  []*Value
	pairs  []Pair
	braces bool
}

// Pair is an entry of a mapping.
type Pair struct{ Key, Value *Value }

// Source is the file of n, which must not be nil.
func (n *Value) Source() *diag.Source { return n.doc.source }

// Offset is the place of n, which must not be nil.
func (n *Value) Offset() int { return n.offset }

// TextOffset is the place of the text of n, past an opening quote or the header of a block.
func (n *Value) TextOffset() int {
	switch n.style {
	case quoted:
		return n.offset + 1
	case block:
		_, body, _ := strings.Cut(n.doc.source.Text[n.offset:], "\n")
		return len(n.doc.source.Text) - len(strings.TrimLeftFunc(body, unicode.IsSpace))
	}
	return n.offset
}

// Fail reports an error at n, which must not be nil.
func (n *Value) Fail(fix, format string, args ...any) {
	n.doc.report(n.doc.source.Errorf(n.offset, format, args...).WithFix(fix))
}

// Warn reports a warning at n, which must not be nil.
func (n *Value) Warn(fix, format string, args ...any) {
	n.doc.report(n.doc.source.Warningf(n.offset, format, args...).WithFix(fix))
}

// Note reports a note at n, which must not be nil.
func (n *Value) Note(fix, format string, args ...any) {
	n.doc.report(n.doc.source.Notef(n.offset, format, args...).WithFix(fix))
}

// IsFalse reports whether n is one of the words for false.
func (n *Value) IsFalse() bool {
	return n != nil && n.kind == scalar &&
		slices.Contains([]string{"false", "no", "off"}, typed.Keyword(strings.TrimSpace(n.text)))
}

// IsEmpty reports whether the value is missing, null or "".
func (n *Value) IsEmpty() bool {
	return n == nil || n.kind == empty || n.kind == scalar && strings.TrimSpace(n.text) == ""
}

// IsMapping reports whether n has keys.
func (n *Value) IsMapping() bool { return n != nil && n.kind == mapping }

// IsList reports whether n has items.
func (n *Value) IsList() bool { return n != nil && n.kind == list }

func (n *Value) is(want kind) bool {
	if n.IsEmpty() {
		return false
	}
	if n.kind != want {
		fix := ""
		switch {
		case want == list:
			fix = `start each item with "- "`
		case want == scalar && strings.ContainsAny(n.doc.source.Text[n.offset:n.offset+1], "[{"):
			fix = "if the brackets are a part of the text, " + quoteFix
		}
		n.Fail(fix, "%s must be %s, not %s", n.name, kindNames[want], kindNames[n.kind])
	}
	return n.kind == want
}

// Text is a scalar as it is spelled, trimmed.
func (n *Value) Text() string {
	if n != nil && n.cutAt > 0 {
		n.doc.report(n.doc.source.Warningf(n.cutAt,
			`in YAML, " #" starts a comment, so the rest of this line is lost`).WithFix(quoteFix))
	}
	return n.spelling()
}

func (n *Value) spelling() string {
	if !n.is(scalar) {
		return ""
	}
	return strings.TrimSpace(n.text)
}

// Line is Text with its lines joined.
func (n *Value) Line() string {
	return strings.Join(strings.FieldsFunc(n.Text(), func(r rune) bool { return r == '\n' }), " ")
}

// TeX is the body of a macro, which may be empty only in quotes. n must not be nil.
func (n *Value) TeX() (body string, ok bool) {
	switch {
	case n.cutAt > 0:
		n.doc.report(n.doc.source.Errorf(n.cutAt, `in YAML, " #" starts a comment, which cuts the macro short`).
			WithFix(quoteFix))
	case n.kind == empty:
		n.Fail("write '' if it stands for nothing", "%s has no value", n.name)
	default:
		return n.spelling(), n.kind == scalar
	}
	return "", false
}

// Word is the one of words that n spells, or "".
func (n *Value) Word(words ...string) string {
	written := n.spelling()
	word := typed.Keyword(written)
	if word == "" || slices.Contains(words, word) {
		return word
	}
	n.Fail(diag.DidYouMean(word, words), "%s must be %s, not %q", n.name, strings.Join(words, " or "), written)
	return ""
}

// Bool also reads the yes and no of YAML 1.1.
func (n *Value) Bool() bool {
	switch typed.Keyword(n.spelling()) {
	case "true", "yes", "y", "on", "1":
		return true
	case "false", "no", "n", "off", "0", "":
	default:
		n.Word("true", "false")
	}
	return false
}

// Number is a finite decimal number: 010 is ten.
func (n *Value) Number() (x float64, ok bool) {
	written := n.spelling()
	if written == "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(typed.Plain(written), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		fix := ""
		if strings.Contains(written, ",") {
			fix = "write a decimal point, and no separator of thousands"
		}
		n.Fail(fix, "%s must be a number, not %q", n.name, written)
		return 0, false
	}
	return x, true
}

// Items is the items of a list that are not null.
func (n *Value) Items() []*Value {
	if !n.is(list) {
		return nil
	}
	return n.items
}

// Phrases is a list of short texts. Outside quotes any comma parts them, so "a, b" and "[甲，乙]" are two each.
func (n *Value) Phrases() []*Value {
	items := []*Value{n}
	if n == nil || n.kind != scalar {
		items = n.Items()
	}
	var phrases []*Value
	for _, item := range items {
		if item.kind != scalar || item.style != plain {
			phrases = append(phrases, item)
			continue
		}
		for text := range strings.FieldsFuncSeq(item.text, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
			phrase := *item
			phrase.text = text
			phrases = append(phrases, &phrase)
		}
	}
	return phrases
}

// Pairs is the entries of a mapping, in order and with any repeats.
func (n *Value) Pairs() []Pair {
	if !n.is(mapping) {
		return nil
	}
	return n.pairs
}

// Fields is a mapping by key. A repeated key, or one that is not among known, is an error.
func (n *Value) Fields(known []string) map[string]*Value {
	fields, keys := map[string]*Value{}, map[string]*Value{}
	for _, pair := range n.Pairs() {
		key := typed.Keyword(pair.Key.spelling())
		switch first := keys[key]; {
		case first != nil:
			pair.Key.Fail("remove one of them", "the key %q is repeated: it is first given at %s", key,
				n.doc.source.Place(first.offset))
		case slices.Contains(known, key):
			keys[key], fields[key] = pair.Key, pair.Value
		default:
			pair.Key.Fail(n.unknownKeyFix(pair, known), "unknown key %q", pair.Key.text)
		}
	}
	return fields
}

func (n *Value) unknownKeyFix(pair Pair, known []string) string {
	if n.braces && pair.Value.kind == empty {
		return `between braces a comma ends the value, and ": " a key: ` + quoteFix
	}
	return cmp.Or(diag.DidYouMean(pair.Key.text, known), "the keys here are "+strings.Join(known, ", "))
}
