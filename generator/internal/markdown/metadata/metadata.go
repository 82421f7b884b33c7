// Package metadata looks up other tools' settings, such as execute.echo, in a lesson's front matter and in the YAML
// files of its folders. Package content reads urok's own keys, and reports faults.
package metadata

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
)

const maxBytes = 64 << 10

// Settings are decoded files, the nearest to the lesson first. Their values may be of any shape.
type Settings []map[string]any

// topLevelKey matches a key at the margin with its value.
var topLevelKey = regexp.MustCompile(`(?m)^\w.*(?:\n(?:[ \t#-].*)?)*`)

// asTyped mends the spaces and colons that editors and keyboards give.
var asTyped = strings.NewReplacer("\t", "  ", "\u3000", "  ", "\u00a0", " ", "：", ": ")

// Read decodes files of YAML. A key that cannot be read spares the others, one of which may hide something.
func Read(files []string) Settings {
	settings := Settings{}
	for _, file := range files {
		file = asTyped.Replace(file[:min(len(file), maxBytes)])
		if values, ok := decode(file); ok {
			settings = append(settings, values)
			continue
		}
		for _, key := range topLevelKey.FindAllString(file, -1) {
			values, _ := decode(key)
			settings = append(settings, values)
		}
	}
	return settings
}

func decode(text string) (values map[string]any, ok bool) {
	err := yaml.UnmarshalWithOptions([]byte(text), &values, yaml.AllowDuplicateMapKey())
	return values, err == nil
}

// Value is that of the first of some dotted paths, in the nearest file that has any.
func (s Settings) Value(paths ...string) (value string, ok bool) {
	for _, values := range s {
		for _, path := range paths {
			var found any = values
			for key := range strings.SplitSeq(path, ".") {
				inner, _ := found.(map[string]any)
				found = inner[key]
			}
			switch found.(type) {
			case nil:
			case map[string]any, []any:
				return "a collection", true // which aliases may make too large to print
			default:
				return fmt.Sprint(found), true
			}
		}
	}
	return "", false
}

// IsOff reports a value that says no.
func IsOff(value string) bool {
	switch strings.ToLower(value) {
	case "false", "f", "no", "off", "0":
		return true
	}
	return false
}
