package pdf

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// bookmark is a line of the PDF's outline. The browser's own would lose formulas and lesson numbers.
type bookmark struct {
	Title string `json:"title"`
	Level int    `json:"level"`
	Place string `json:"place"`
}

var printingDate = regexp.MustCompile(`/(?:CreationDate|ModDate) ?\(D:[^)]*\)`)

// update is a set of new and replaced objects, by number, to append to a PDF.
// Rewriting the whole file with pdfcpu would stamp it with the time and a random id.
type update struct {
	objects map[int]types.Dict
	size    int // the first free number
}

// finish returns the PDF with its bookmarks and properties, and without the time of printing.
func (p *printed) finish(book prepared) []byte {
	u := &update{map[int]types.Dict{}, *p.Size}
	info := types.Dict{"Creator": types.StringLiteral("urok")}
	for key, value := range map[string]string{"Title": book.Title, "Author": book.Author, "Subject": book.Subject} {
		if value != "" {
			info[key] = textString(value)
		}
	}
	u.objects[p.Info.ObjectNumber.Value()] = info

	marks := slices.DeleteFunc(slices.Clone(book.Bookmarks), func(mark bookmark) bool { return p.places[mark.Place] == nil })
	if len(marks) > 0 {
		outline := types.Dict{"Type": types.Name("Outlines")}
		ref := u.add(outline)
		outline["Count"] = types.Integer(u.addBookmarks(ref, marks, p.places))
		catalog := maps.Clone(p.catalog)
		catalog["Outlines"], catalog["PageMode"] = ref, types.Name("UseOutlines")
		u.objects[p.Root.ObjectNumber.Value()] = catalog
	}

	// Spaces keep every object where the file's table says it is.
	undated := printingDate.ReplaceAllFunc(p.data, func(date []byte) []byte { return bytes.Repeat([]byte(" "), len(date)) })
	return u.appendTo(undated, types.Dict{"Root": *p.Root, "Info": *p.Info, "Size": types.Integer(u.size), "Prev": types.Integer(p.table)})
}

func textString(text string) types.HexLiteral {
	return types.NewHexLiteral([]byte(types.EncodeUTF16String(text)))
}

func (u *update) add(object types.Dict) types.IndirectRef {
	u.objects[u.size] = object
	u.size++
	return *types.NewIndirectRef(u.size-1, 0)
}

// addBookmarks puts marks under parent, each with the deeper ones that follow it folded inside. It counts the outermost.
func (u *update) addBookmarks(parent types.IndirectRef, marks []bookmark, places map[string]types.Array) (count int) {
	list := u.objects[parent.ObjectNumber.Value()]
	var previous types.Dict
	for ; len(marks) > 0; count++ {
		end := 1
		for end < len(marks) && marks[end].Level > marks[0].Level {
			end++
		}
		item := types.Dict{"Title": textString(marks[0].Title), "Parent": parent, "Dest": places[marks[0].Place]}
		ref := u.add(item)
		if previous == nil {
			list["First"] = ref
		} else {
			previous["Next"], item["Prev"] = ref, list["Last"]
		}
		list["Last"], previous = ref, item
		if end > 1 {
			item["Count"] = types.Integer(-u.addBookmarks(ref, marks[1:end], places))
		}
		marks = marks[end:]
	}
	return count
}

// appendTo writes an incremental update, as in section 7.5.6 of ISO 32000.
func (u *update) appendTo(file []byte, trailer types.Dict) []byte {
	file = append(file, '\n')
	table := []byte("xref\n0 1\n0000000000 65535 f \n")
	for _, number := range slices.Sorted(maps.Keys(u.objects)) {
		table = fmt.Appendf(table, "%d 1\n%010d 00000 n \n", number, len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", number, u.objects[number].PDFString())
	}
	return fmt.Appendf(file, "%strailer\n%s\nstartxref\n%d\n%%%%EOF\n", table, trailer.PDFString(), len(file))
}
