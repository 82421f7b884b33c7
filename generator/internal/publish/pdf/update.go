package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"maps"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// update is a PDF with new and replaced objects, by number.
// Writing it with pdfcpu would stamp it with the time and a random id.
type update struct {
	file    *printed
	objects map[int]types.Dict
	streams map[int][]byte // of those objects that have one
	size    int            // the first free number
	packer  *zlib.Writer
}

func newUpdate(file *printed) *update {
	return &update{file, map[int]types.Dict{}, map[int][]byte{}, *file.Size, zlib.NewWriter(nil)}
}

func (u *update) add(object types.Dict) types.IndirectRef {
	u.objects[u.size] = object
	u.size++
	return *types.NewIndirectRef(u.size-1, 0)
}

func (u *update) replaceStream(number int, old types.Dict, content []byte) {
	var packed bytes.Buffer
	u.packer.Reset(&packed)
	_, _ = u.packer.Write(content) // a buffer cannot fail
	_ = u.packer.Close()
	dict := maps.Clone(old)
	dict["Filter"], dict["Length"] = types.Name("FlateDecode"), types.Integer(packed.Len())
	u.objects[number], u.streams[number] = dict, packed.Bytes()
}

// write copies the objects that have not changed byte for byte.
func (u *update) write() []byte {
	header, original := u.file.split()
	file := append(make([]byte, 0, len(u.file.data)), header...)
	table := fmt.Appendf(nil, "xref\n0 %d\n", u.size)
	for number := range u.size {
		object, start := u.objects[number], len(file)
		switch stream := u.streams[number]; {
		case stream != nil:
			file = fmt.Appendf(file, "%d 0 obj\n%s stream\n%s\nendstream\nendobj\n", number, object.PDFString(), stream)
		case object != nil:
			file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", number, object.PDFString())
		case original[number] != nil:
			file = append(file, original[number]...)
		default:
			table = append(table, "0000000000 65535 f \n"...)
			continue
		}
		table = fmt.Appendf(table, "%010d 00000 n \n", start)
	}
	trailer := types.Dict{"Root": *u.file.Root, "Info": *u.file.Info, "Size": types.Integer(u.size)}
	return fmt.Appendf(file, "%strailer\n%s\nstartxref\n%d\n%%%%EOF\n", table, trailer.PDFString(), len(file))
}

// split cuts the file before each object. A browser writes them one after another, and then its table.
func (p *printed) split() (header []byte, objects map[int][]byte) {
	numberAt := map[int]int{}
	for number, entry := range p.Table {
		if !entry.Free && entry.Offset != nil {
			numberAt[int(*entry.Offset)] = number
		}
	}
	objects, end := map[int][]byte{}, p.table
	for _, start := range slices.Backward(slices.Sorted(maps.Keys(numberAt))) {
		objects[numberAt[start]], end = p.data[start:end], start
	}
	return p.data[:end], objects
}
