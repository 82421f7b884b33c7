package html

import (
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
)

var (
	harmlessTags = scan.SetOf(`
		a abbr aside audio b bdi bdo big blockquote br caption center cite code col colgroup dd del details dfn div
		dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s
		samp section small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul
		var video wbr`)
	harmlessAttributes = scan.SetOf(`
		align alt border cellpadding cellspacing class color colspan controls data-k datetime dir face height hidden
		href id lang loading loop markdown media muted name open poster rel reversed rowspan scope size sizes span
		src srcset start style target title type valign value width`)

	fileAttributes = scan.SetOf("background href poster src xlink:href")
	// The browser ends these by itself.
	selfEndingTags = scan.SetOf("caption colgroup dd dt li p rp rt tbody td tfoot th thead tr")
)

func isHarmlessAttribute(name, value string) bool {
	if name == "style" {
		return construct.IsHarmlessStyle(value)
	}
	return harmlessAttributes[name] || name == "aria-label" || name == "aria-hidden"
}
