package yamlfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"urok/generator/internal/base/diag"
)

// Decoded wraps the value of a key of TOML or JSON, which stands at offset, so that it is read as YAML's values are.
func Decoded(source *diag.Source, offset int, key string, value any, report func(diag.Problem)) *Value {
	d := &document{source: source, report: report}
	return d.wrap(value, offset, `"`+key+`"`)
}

func (d *document) wrap(value any, offset int, name string) *Value {
	n := &Value{doc: d, name: name, offset: offset, style: quoted}
	switch value := value.(type) {
	case nil:
		n.kind = empty
	case map[string]any:
		n.kind = mapping
		for _, key := range slices.Sorted(maps.Keys(value)) {
			n.pairs = append(n.pairs, Pair{d.wrap(key, offset, "a key"), d.wrap(value[key], offset, `"`+key+`"`)})
		}
	case []any:
		n.kind = list
		for _, item := range value {
			n.items = append(n.items, d.wrap(item, offset, "an item of "+strings.TrimPrefix(name, "an item of ")))
		}
	case time.Time:
		n.text = value.Format(time.RFC3339)
	case float64:
		n.text = strconv.FormatFloat(value, 'f', -1, 64)
	default:
		n.text = fmt.Sprint(value)
	}
	return n
}
