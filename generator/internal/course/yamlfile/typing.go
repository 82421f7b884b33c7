package yamlfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml/token"
)

const (
	backslashFix   = `use single quotes, in which a backslash is itself: '$\theta$'`
	punctuationFix = `between braces, write ": " and ", " with a Latin keyboard`
)

var indentation = strings.NewReplacer("\t", "  ", "\u3000", "  ", "\u00a0", " ")

// line maps a line that the parser sees back to the source. Only what precedes its value is rewritten.
type line struct {
	content     int // offset after the indentation
	value       int // offset from which the line is unchanged
	valueColumn int // the parser's column at value, from 1
	end         int
	// The last position asked for: tokens come in order, so a long line is walked once.
	lastColumn, lastOffset int
}

// tidy mends what has one possible meaning: tabs and wide spaces in the indentation, and the colon after a key.
func (d *document) tidy(start, end int, keys []string) string {
	var b strings.Builder
	for typed := range strings.SplitSeq(d.source.Text[start:end], "\n") {
		content := strings.TrimLeft(typed, " \t\u3000\u00a0")
		indent := len(typed) - len(content)
		head, rest := tidyKey(content, keys)
		head = indentation.Replace(typed[:indent]) + head
		b.WriteString(head + strings.TrimRight(rest, " \t") + "\n")
		d.lines = append(d.lines, line{
			content:     start + indent,
			value:       start + len(typed) - len(rest),
			valueColumn: utf8.RuneCountInString(head) + 1,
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
		return l.content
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

// comment is a YAML comment that ends the line of a value.
type comment struct {
	text   string // after the "#"
	offset int
}

func (d *document) commentAfter(t *token.Token) *comment {
	if t == nil || t.Next == nil || t.Next.Type != token.CommentType || t.Next.Position.Line != t.Position.Line {
		return nil
	}
	return &comment{text: t.Next.Value, offset: d.offset(t.Next)}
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
			d.report(d.source.Errorf(i-1, `in double quotes, YAML reads \%c of \%s as a special character`, word[0], word).WithFix(backslashFix))
			return
		}
	}
}
