package plot

import (
	"slices"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// maxLayers bounds the work and the size of a figure.
const maxLayers = 60

// kind is a layer of the language. Every one also takes label, key and each.
type kind struct {
	name     string
	required []string                                  // in their order, or by name
	optional []string                                  // by name
	expand   func([]syntax.Argument) []syntax.Argument // a short form of its arguments; nil if it has none
	read     func(*call)
}

var kinds = []kind{
	{"curve", []string{"f"}, nil, nil, readCurve},
	{"band", []string{"low", "high"}, nil, nil, readBand},
	{"path", []string{"x", "y"}, []string{"t"}, asPairs, readPath},
	{"points", []string{"x", "y"}, []string{"by", "error"}, asPairs, readPairs},
	{"bars", []string{"x", "y"}, []string{"by", "error"}, nil, readPairs},
	{"histogram", []string{"values"}, []string{"bins", "density", "by"}, nil, readHistogram},
	{"contour", []string{"f"}, []string{"levels"}, nil, readContour},
	{"region", []string{"condition"}, nil, nil, readRegion},
	{"point", []string{"x", "y"}, nil, nil, readPin},
	{"vline", []string{"x"}, nil, nil, readRules},
	{"hline", []string{"y"}, nil, nil, readRules},
	{"arrow", []string{"x0", "y0", "x1", "y1"}, nil, spreadEnds, readArrow},
	{"text", []string{"x", "y", "label"}, nil, nil, readPin},
}

func kindNames() (names []string) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return names
}

// call is one item of layers=[…].
type call struct {
	*reader
	node  syntax.Node
	args  map[string]syntax.Node
	style chart.Style // from its label and key
}

func (r *reader) readLayers() {
	items := bind.Read(r.a, "layers", bind.List(bind.Raw))
	if len(items) > maxLayers {
		r.a.Fail(items[maxLayers].Offset, "", "layers has %d items, and the limit is %d", len(items), maxLayers)
		return
	}
	for _, n := range items {
		switch i := slices.Index(kindNames(), n.Text); {
		case n.Kind == syntax.Invalid:
		case n.Kind != syntax.Call:
			r.a.Fail(n.Offset, `write it as curve("x^2") or points(x, y)`, "a layer is a name with its arguments, not %s",
				n.Brief())
		case i < 0:
			r.a.Add(bind.Unknown(n.Offset, "layer", n.Text, kindNames()))
		default:
			if c, ok := r.newCall(kinds[i], n); ok {
				c.readRepeated(kinds[i].read)
			}
		}
	}
}

// newCall sorts the arguments by name, and reports whether the call has all that it needs.
func (r *reader) newCall(k kind, n syntax.Node) (c *call, ok bool) {
	c = &call{reader: r, node: n, args: map[string]syntax.Node{}}
	if k.expand != nil {
		n.Items = k.expand(n.Items)
	}
	signature := syntax.Signature{Name: k.name, Required: k.required, Optional: slices.Clone(k.optional)}
	if !slices.Contains(k.required, "label") {
		signature.Optional = append(signature.Optional, "label")
	}
	signature.Optional = append(signature.Optional, "key", "each")
	_, places, fault := syntax.Match(n, signature)
	if fault != nil {
		r.a.Add(fault)
		return c, false
	}
	for i, name := range slices.Concat(signature.Required, signature.Optional) {
		if places[i] >= 0 {
			c.args[name] = n.Items[places[i]].Value
		}
	}
	if c.has("key") {
		c.style = r.keyed(c.args["key"])
	}
	if c.has("label") {
		c.style.Label = r.label(c.args["label"], "a label")
	}
	return c, true
}

// spreadEnds reads each end of an arrow that is given as [x, y] as two arguments.
func spreadEnds(items []syntax.Argument) (spread []syntax.Argument) {
	for _, item := range items {
		if item.Name == "" && item.Value.Kind == syntax.List {
			spread = append(spread, item.Value.Items...)
		} else {
			spread = append(spread, item)
		}
	}
	return spread
}

func (c *call) has(name string) bool {
	_, ok := c.args[name]
	return ok
}
