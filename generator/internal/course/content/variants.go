package content

import (
	"path"
	"strconv"
)

const maxVariants = 200

// VariantPath is the path of an entry's page in one of its variants.
func (e *Entry) VariantPath(variant int) string {
	if variant <= 1 {
		return e.Path
	}
	return path.Join(e.Path, strconv.Itoa(variant))
}

// countVariants gives each entry the number of variants that either twin asks for, unless their addresses are taken.
func (l *loader) countVariants(entries []*Entry) {
	taken := map[string]string{}
	for _, entry := range entries {
		taken[entry.Path] = describe(entry)
		for _, lesson := range entry.twins() {
			for _, alias := range lesson.Aliases {
				taken[alias.Path] = "an alias of " + lesson.Source.Path
			}
		}
	}
	for _, entry := range entries {
		asked := l.agreed(entry, "number of variants", func(lesson *LessonFile) *setting { return lesson.variants })
		if asked == nil {
			continue
		}
		entry.Variants = int(asked.value)
		for variant := 2; variant <= entry.Variants; variant++ {
			if other, clash := taken[entry.VariantPath(variant)]; clash {
				l.report(asked.source.Errorf(asked.offset, "variant %d would share its URL with %s", variant, other).
					WithFix("rename one of them"))
				entry.Variants = 1
			}
		}
	}
}
