package construct

import (
	"bytes"
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
)

// CommonMark ends a link's address at a space, but editors write file names as they are. So goldmark is shown such an
// address with another byte for each space, one that no lesson holds.
const maskedSpace = "\x00"

// spacedAddress matches an address that may hold spaces: a file of a known type, with a place in it or a size, or a
// heading of the same lesson. Other words in parentheses after a bracket are prose: [1](см. выше).
var spacedAddress = regexp.MustCompile(`^((?:[^\s<"()](?:[^\n"()]|\([^\n()]*\))*?\.` +
	`(?i:md|markdown|qmd|rmd|ipynb|html?|pdf|csv|tsv|txt|json|xlsx?|docx?|pptx?|zip|py|r|tex|png|jpe?g|jfif|gif|svg|` +
	`webp|avif|bmp|tiff?|mp[34]|webm|mov|wav)` +
	`(?:[#?][^\n"()]*?)?|#[^\s"()](?:[^\n"()]|\([^\n()]*\))*?|[^\s<"()]+)` +
	`(?: +=(?:\d+%?(?:[xX*](?:\d+%?)?)?|[xX]\d+%?))?)(?: +"[^\n"]*"| +'[^\n']*')? *\)`)

// maskSpaces returns the address at the start of line with its spaces masked, and the byte after it.
// It returns nil if the address has no spaces.
func maskSpaces(line []byte) []byte {
	line = line[:min(len(line), maxAddress)]
	end := bytes.IndexAny(line, " )")
	if end < 0 || line[end] == ')' && bytes.IndexByte(line[:end], '(') < 0 || bytes.IndexByte(line, ')') < 0 {
		return nil
	}
	m := spacedAddress.FindSubmatch(line)
	if m == nil || bytes.IndexByte(m[1], ' ') < 0 {
		return nil
	}
	return append(bytes.ReplaceAll(m[1], []byte(" "), []byte(maskedSpace)), line[len(m[1])])
}

const maxAddress = 1024

// destinationOf is a destination as the author meant it.
func destinationOf(raw []byte) (destination string, spaced bool) {
	return strings.ReplaceAll(markdown.Unescape(raw), maskedSpace, " "), bytes.Contains(raw, []byte(maskedSpace))
}
