package markdown

import (
	"strings"

	"urok/generator/internal/markdown/metadata"
)

// frontMatter is the YAML between the two lines of dashes, or "".
func frontMatter(top string) string {
	inner, ok := strings.CutPrefix(strings.TrimSpace(top), "---")
	if !ok {
		return ""
	}
	return inner[:max(strings.LastIndexByte(inner, '\n'), 0)]
}

// Settings are those of the front matter and of Options.Metadata, decoded when they are first asked for.
func (r *Reading) Settings() metadata.Settings {
	settings := StateOf[metadata.Settings](r)
	if *settings == nil {
		*settings = metadata.Read(r.Options.Metadata)
	}
	return *settings
}
