package yamlfile

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml/token"
)

var (
	indentation = strings.NewReplacer("\t", "  ", "\u3000", "  ", "\u00a0", " ")
	blockHeader = regexp.MustCompile(`^[^#]*: +[|>][-+0-9]*( +#.*)?$`)
)

// line maps a line that the parser sees back to the source. Only what precedes its value is rewritten.
type line struct {
	key         int // offset after the indentation and a list's dashes
	keyColumn   int // the parser's column at key, from 1
	value       int // offset from which the line is unchanged
	valueColumn int
	end         int
	// The last position asked for: tokens come in order, so a long line is walked once.
	lastColumn, lastOffset int
}

// tidy mends what has one possible meaning: tabs and wide spaces in the indentation, and the colon after a key.
func (d *document) tidy(start, end int, keys []string) string {
	var b strings.Builder
	blockColumn := math.MaxInt // lines indented to it are the text of a "|" or ">" block
	for typed := range strings.SplitSeq(d.source.Text[start:end], "\n") {
		content := strings.TrimLeft(typed, " \t\u3000\u00a0")
		indent := len(typed) - len(content)
		margin := indentation.Replace(typed[:indent])
		// The parser drops a tab inside a value, and refuses one after a dash.
		content = strings.ReplaceAll(content, "\t", " ")
		dashes := len(content) - len(strings.TrimLeft(content, "- "))
		head, rest := "", content
		tidied := margin + content
		if content != "" && len(margin) < blockColumn {
			head, rest = tidyKey(content, keys)
			tidied, blockColumn = margin+head+strings.TrimRight(rest, " "), math.MaxInt
			if strings.ContainsAny(rest, "|>") && blockHeader.MatchString(tidied) {
				blockColumn = len(margin) + dashes + 1
			}
		}
		b.WriteString(tidied + "\n")
		d.lines = append(d.lines, line{
			key:         start + indent + dashes,
			keyColumn:   len(margin) + dashes + 1,
			value:       start + len(typed) - len(rest),
			valueColumn: len(margin) + utf8.RuneCountInString(head) + 1,
			end:         start + len(typed),
		})
		start += len(typed) + 1
	}
	return b.String()
}

// tidyKey rewrites the start of a line if it is one of keys, or a TeX command, and a colon.
func tidyKey(content string, keys []string) (head, rest string) {
	colon := strings.IndexAny(content, ":：")
	if colon < 0 {
		return "", content
	}
	head = strings.TrimRightFunc(content[:colon], unicode.IsSpace)
	key := strings.ToLower(strings.TrimLeft(head, "- "))
	command, isCommand := strings.CutPrefix(key, `\`)
	if !slices.Contains(keys, key) && (!isCommand || command == "" || strings.TrimFunc(command, unicode.IsLetter) != "") {
		return "", content
	}
	_, size := utf8.DecodeRuneInString(content[colon:])
	return head + ": ", strings.TrimLeftFunc(content[colon+size:], unicode.IsSpace)
}

// offset is where t starts in the source.
func (d *document) offset(t *token.Token) int {
	l := &d.lines[min(max(t.Position.Line, 1), len(d.lines))-1]
	column := t.Position.Column
	if column < l.valueColumn {
		return max(l.key-max(l.keyColumn-column, 0), 0)
	}
	if l.lastColumn == 0 {
		l.lastColumn, l.lastOffset = l.valueColumn, l.value
	}
	for ; l.lastColumn < column && l.lastOffset < l.end; l.lastColumn++ {
		_, size := utf8.DecodeRuneInString(d.source.Text[l.lastOffset:])
		l.lastOffset += size
	}
	for ; l.lastColumn > column; l.lastColumn-- {
		_, size := utf8.DecodeLastRuneInString(d.source.Text[:l.lastOffset])
		l.lastOffset -= size
	}
	return l.lastOffset
}

// numberCommentAfter is the offset of a comment that ends a token's line and starts with a digit, or else 0.
// "Урок #1" is far more often a title than a title and a comment.
func (d *document) numberCommentAfter(t *token.Token) int {
	if t == nil || t.Next == nil || t.Next.Type != token.CommentType || t.Next.Position.Line != t.Position.Line ||
		strings.IndexFunc(t.Next.Value, unicode.IsDigit) != 0 {
		return 0
	}
	return d.offset(t.Next)
}

// checkEscapes finds TeX in the double quotes that open at offset: YAML reads "\theta" as a tab and "heta".
func (d *document) checkEscapes(offset int) {
	text := d.source.Text
	for i := offset + 1; i+1 < len(text) && text[i] != '"'; i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		word := text[i : len(text)-len(strings.TrimLeft(text[i:], "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))]
		newline := strings.HasPrefix(word, "n") && (len(word) == 1 || word[1] < 'a')
		if strings.IndexAny(word, "abefnrtvLNP") == 0 && !newline {
			problem := d.source.Errorf(i-1, `in double quotes, YAML reads \%c of \%s as a special character`, word[0], word)
			d.report(problem.WithFix(`use single quotes, in which a backslash is itself: '$\theta$'`))
			return
		}
	}
}
