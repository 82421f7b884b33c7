package directive

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
)

// Argument is an argument in its canonical spelling. What a <<value>> reads has the name "".
type Argument struct {
	Name   string
	Tokens []string // its numbers, words, strings and punctuation
	Code   bool     // it is a model, which can be written in many ways that compute the same
}

// Canonical lists a directive's arguments by name, such that two directives that compute the same have
// the same list, however they are spelled. It leaves out what a translator translates, and what is at its default.
func Canonical(text string) (arguments []Argument) {
	parsed, parameters := parseWithParameters(text)
	for _, argument := range parsed.Arguments {
		if argument.Name == "model" && argument.Value.Kind == syntax.String {
			arguments = append(arguments, Argument{argument.Name, statements(argument.Value.Text), true})
			continue
		}
		p, _ := parameters.Find(argument.Name)
		// An id, and so a reference, and a file's name tell letter cases apart.
		keepCase := slices.Contains([]string{"", "id", "data", "keys"}, argument.Name)
		value := canonical(argument.Value, keepCase)
		if !p.Translated && (p.Default == "" || !slices.Equal(value, canonical(p.DefaultNode(), keepCase))) {
			arguments = append(arguments, Argument{Name: argument.Name, Tokens: value})
		}
	}
	slices.SortStableFunc(arguments, func(x, y Argument) int { return strings.Compare(x.Name, y.Name) })
	return arguments
}

// statements lists those of a model without their spaces. One that cannot be read is a single token.
func statements(model string) (tokens []string) {
	compact := func(text string) string {
		return norm.NFC.String(strings.Join(strings.Fields(typed.Plain(text)), "")) + ";"
	}
	parsed, err := syntax.ParseStatements(model, func(string) bool { return true })
	if err != nil {
		return []string{compact(model)}
	}
	for _, statement := range parsed {
		tokens = append(tokens, compact(statement.Source))
	}
	return tokens
}

func parseWithParameters(text string) (syntax.Directive, bind.Parameters) {
	parsed, _ := syntax.Parse(text)
	if s := findSpec(parsed.Name, allSpecs()); s != nil {
		return parsed, signature(s).Parameters
	}
	return parsed, nil
}

// Labels lists the words and strings that [Canonical] leaves to a translator, but for the caption.
func Labels(text string) (labels []syntax.Node) {
	var collect func(n syntax.Node, translated bool)
	collect = func(n syntax.Node, translated bool) {
		if translated && (n.Kind == syntax.String || n.Kind == syntax.Word) {
			labels = append(labels, n)
		}
		for i, item := range n.Items {
			collect(item.Value, translated || isLabel(n, i))
		}
	}
	parsed, parameters := parseWithParameters(text)
	for _, argument := range parsed.Arguments {
		if p, _ := parameters.Find(argument.Name); argument.Name != "caption" {
			collect(argument.Value, p.Translated)
		}
	}
	return labels
}

// synonyms are the values that have a shorter name.
var synonyms = map[string]string{
	"beta(1,1)": "uniform", "beta(0.5,0.5)": "jeffreys", "uniform()": "uniform", "jeffreys()": "jeffreys",
}

func canonical(n syntax.Node, keepCase bool) []string {
	switch n.Kind {
	case syntax.Word, syntax.String:
		text := norm.NFC.String(strings.Join(strings.Fields(typed.Plain(n.Text)), ""))
		if !keepCase {
			text = strings.ToLower(text)
		}
		return []string{text}
	case syntax.Call:
		tokens := slices.Concat([]string{n.Text + "("}, canonicalItems(withoutLabels(n), keepCase), []string{")"})
		if synonym := synonyms[strings.Join(tokens, "")]; synonym != "" {
			return []string{synonym}
		}
		return tokens
	case syntax.List:
		if len(n.Items) == 1 {
			return canonicalItems(n.Items, keepCase)
		}
		return slices.Concat([]string{"["}, canonicalItems(n.Items, keepCase), []string{"]"})
	default:
		return []string{n.String()}
	}
}

// canonicalItems puts the named items last, by name.
func canonicalItems(items []syntax.Argument, keepCase bool) (tokens []string) {
	byName := func(x, y syntax.Argument) int { return strings.Compare(x.Name, y.Name) }
	for i, item := range slices.SortedStableFunc(slices.Values(items), byName) {
		if i > 0 {
			tokens = append(tokens, ",")
		}
		if item.Name != "" {
			tokens = append(tokens, item.Name, "=")
		}
		tokens = append(tokens, canonical(item.Value, keepCase)...)
	}
	return tokens
}

func withoutLabels(call syntax.Node) (items []syntax.Argument) {
	for i, item := range call.Items {
		if !isLabel(call, i) {
			items = append(items, item)
		}
	}
	return items
}

// isLabel reports whether an argument of a call is text that a layer shows: its label, or the words of text(x, y, "…").
func isLabel(call syntax.Node, i int) bool {
	const textPosition = 2
	name := call.Items[i].Name
	return name == "label" || call.Text == "text" && (name == "text" || name == "" && i == textPosition)
}

// Reads returns what a <<value>> or an <<answer>> reads, with its other arguments, and whether it is an answer.
func Reads(text string) (source string, answer bool) {
	var words []string
	for _, argument := range Canonical(text) {
		words = append(words, strings.TrimPrefix(argument.Name+"=", "=")+strings.Join(argument.Tokens, ""))
	}
	name, _ := syntax.Name(text)
	return strings.Join(words, " "), typed.Keyword(name) == answerSpec.Name
}

// DataName is the data= of a figure directive, or "".
func DataName(text string) string {
	parsed, _ := syntax.Parse(text)
	for _, argument := range parsed.Arguments {
		if argument.Name == "data" {
			return argument.Value.Text
		}
	}
	return ""
}
