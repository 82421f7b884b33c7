package pdf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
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

// finish returns the first pages of the PDF with its bookmarks and properties, and without the time of printing.
func (p *printed) finish(book prepared, holds []uint32, pages int) []byte {
	u := newUpdate(p)
	u.keepPages(p.catalog["Pages"], pages)
	u.dropSoftHyphens()
	packed, _ := binary.Append(nil, binary.BigEndian, holds) // whole numbers always encode
	info := types.Dict{
		"Creator": types.StringLiteral("urok"), "Holds": types.StringLiteral(base64.StdEncoding.EncodeToString(packed)),
	}
	texts := map[string]string{"Title": book.Title, "Author": book.Author, "Subject": book.Subject}
	for key, value := range texts {
		if value != "" {
			info[key] = textString(value)
		}
	}
	u.objects[p.Info.ObjectNumber.Value()] = info

	marks := slices.DeleteFunc(slices.Clone(book.Bookmarks), func(mark bookmark) bool {
		return p.places[mark.Place] == nil
	})
	if len(marks) > 0 {
		outline := types.Dict{"Type": types.Name("Outlines")}
		ref := u.add(outline)
		outline["Count"] = types.Integer(u.addBookmarks(ref, marks, p.places))
		catalog := maps.Clone(p.catalog)
		catalog["Outlines"], catalog["PageMode"] = ref, types.Name("UseOutlines")
		u.objects[p.Root.ObjectNumber.Value()] = catalog
	}
	return u.write()
}

// properties matches the end of what finish writes, whose keys are sorted.
var properties = regexp.MustCompile(
	`/Creator ?\(urok\)(?:/Holds ?\(([^)]*)\))?(?:/Subject ?<\w*>)?(?:/Title ?(<\w*>))?`,
)

// Title returns the title of a PDF that urok printed. ours is false of any other file.
func Title(file []byte) (title string, ours bool) {
	m := properties.FindSubmatch(file)
	if m == nil || !bytes.HasPrefix(file, []byte("%PDF-")) {
		return "", false
	}
	return decodeText(string(m[2])), true
}

// Holds returns Document.Holds of a PDF that urok printed. known is false if it records none.
func Holds(file []byte) (fingerprints []uint32, known bool) {
	m := properties.FindSubmatch(file)
	if m == nil || m[1] == nil {
		return nil, false
	}
	packed, err := base64.StdEncoding.AppendDecode(nil, m[1])
	for four := range slices.Chunk(packed[:len(packed)/4*4], 4) {
		fingerprints = append(fingerprints, binary.BigEndian.Uint32(four))
	}
	return fingerprints, err == nil
}

// keepPages cuts a node of the page tree down to its first pages, and counts those that it then has.
func (u *update) keepPages(node types.Object, limit int) (kept int) {
	branch := maps.Clone(u.file.dict(node))
	kids := branch.ArrayEntry("Kids")
	if kids == nil {
		return 1
	}
	used := 0
	for ; used < len(kids) && kept < limit; used++ {
		kept += u.keepPages(kids[used], limit-kept)
	}
	if ref, ok := node.(types.IndirectRef); ok {
		branch["Kids"], branch["Count"] = kids[:used], types.Integer(kept)
		u.objects[ref.ObjectNumber.Value()] = branch
	}
	return kept
}

func textString(text string) types.HexLiteral {
	return types.NewHexLiteral([]byte(types.EncodeUTF16String(text)))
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
