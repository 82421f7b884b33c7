package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// printed is a PDF as the browser wrote it.
type printed struct {
	*model.XRefTable
	data    []byte
	table   int // the offset of its cross-reference table
	catalog types.Dict
	pages   []types.IndirectRef
	// The places that links lead to, by id: each one's destination, and its page from 1.
	places map[string]types.Array
	pageOf map[string]int
	// drawings are the content streams of the pages and of the forms on them, by their objects' numbers.
	drawings  map[int]drawing
	lastDrawn int // the last page, from 1, that is not blank
}

func read(ctx context.Context, data []byte) (*printed, error) {
	// The default configuration would write a folder into the user's home.
	parsed, err := pdfcpu.Read(ctx, bytes.NewReader(data), model.NewStatelessConfiguration())
	if err != nil {
		return nil, err
	}
	p := &printed{
		XRefTable: parsed.XRefTable,
		data:      data,
		places:    map[string]types.Array{},
		pageOf:    map[string]int{},
		drawings:  map[int]drawing{},
	}
	const mark = "startxref"
	if _, err := fmt.Sscan(string(data[bytes.LastIndex(data, []byte(mark))+len(mark):]), &p.table); err != nil {
		return nil, err
	}
	if p.catalog, err = p.Catalog(); err != nil {
		return nil, err
	}
	if p.listPages(p.catalog["Pages"]); len(p.pages) == 0 || p.Info == nil {
		return nil, errors.New("it has no pages")
	}
	for id, object := range p.dict(p.catalog["Dests"]) {
		if place, _ := p.DereferenceArray(object); len(place) > 0 {
			page, _ := place[0].(types.IndirectRef)
			p.places[id], p.pageOf[id] = place, slices.Index(p.pages, page)+1
		}
	}
	for i, ref := range p.pages {
		page := p.dict(ref)
		content, err := p.readDrawing(page["Contents"], page["Resources"])
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(content)) > 0 {
			p.lastDrawn = i + 1
		}
	}
	return p, nil
}

func (p *printed) listPages(node types.Object) {
	kids := p.dict(node).ArrayEntry("Kids")
	if page, ok := node.(types.IndirectRef); ok && kids == nil {
		p.pages = append(p.pages, page)
	}
	for _, kid := range kids {
		p.listPages(kid)
	}
}

// dict is the dictionary that an object is or refers to, or nil.
func (p *printed) dict(object types.Object) types.Dict {
	dict, _ := p.DereferenceDict(object)
	return dict
}
