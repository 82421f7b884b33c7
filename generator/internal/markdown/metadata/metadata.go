// Package metadata looks up other tools' settings, such as execute.echo, in a lesson's front matter and in the YAML
// files of its folders. Package content reads urok's own keys, and reports faults.
package metadata

import (
	"fmt"
	"regexp"
	"slices"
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

// Profiles are those that Quarto uses unless it is told otherwise: the default ones, and the first of each group that
// has none of those.
func (s Settings) Profiles() []string {
	for _, values := range s {
		profile, ok := values["profile"].(map[string]any)
		if !ok {
			continue
		}
		active := namesIn(profile["default"])
		groups, _ := profile["group"].([]any)
		isActive := func(name string) bool { return slices.Contains(active, name) }
		if namesIn(groups) != nil {
			groups = []any{groups} // one group needs no list around it
		}
		for _, group := range groups {
			if names := namesIn(group); names != nil && !slices.ContainsFunc(names, isActive) {
				active = append(active, names[0])
			}
		}
		return active
	}
	return nil
}

// namesIn reads a name, or a list of them.
func namesIn(value any) (names []string) {
	list, _ := value.([]any)
	for _, item := range append([]any{value}, list...) {
		if name, ok := item.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// IsOff reports a value that says no.
func IsOff(value string) bool {
	switch strings.ToLower(value) {
	case "false", "f", "no", "off", "0":
		return true
	}
	return false
}
