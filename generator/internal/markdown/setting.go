package markdown

import (
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"

	"urok/generator/internal/markdown/scan"
)

// frontMatter is the YAML between the two lines of dashes, or "".
func frontMatter(top string) string {
	inner, ok := strings.CutPrefix(strings.TrimSpace(top), "---")
	if !ok {
		return ""
	}
	return inner[:max(strings.LastIndexByte(inner, '\n'), 0)]
}

// settings are Options.Metadata, decoded when they are first asked for.
type settings struct{ decoded []map[string]any }

// Setting finds a value such as execute.echo in the front matter, or else in the project's files.
func Setting(r *Reading, path string) (value string, ok bool) {
	const maxMetadata = 64 << 10
	s := StateOf[settings](r)
	if s.decoded == nil {
		for _, written := range r.Options.Metadata {
			var values map[string]any
			_ = yaml.Unmarshal([]byte(scan.Head(written, maxMetadata)), &values) // package content reports its faults
			s.decoded = append(s.decoded, values)
		}
	}
	for _, values := range s.decoded {
		var found any = values
		for key := range strings.SplitSeq(path, ".") {
			inner, _ := found.(map[string]any)
			found = inner[key]
		}
		switch found := found.(type) {
		case nil:
		case bool, string:
			return fmt.Sprint(found), true
		default:
			return "other", true
		}
	}
	return "", false
}
