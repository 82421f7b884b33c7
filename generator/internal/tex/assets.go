package tex

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"urok/generator/internal/tex/lex"
)

//go:embed third_party/katex/katex.min.js
var katexScript string

//go:embed third_party/katex/katex.min.css third_party/katex/fonts third_party/katex/LICENSE
var katexFiles embed.FS

// Assets holds what pages with formulas need: katex.min.css, fonts/*.woff2 and LICENSE.
var Assets, _ = fs.Sub(katexFiles, "third_party/katex") // fails only on a malformed path

// Stylesheet is KaTeX's CSS, naming only the fonts that are in [Assets], as url(fonts/…).
func Stylesheet() []byte {
	css, _ := fs.ReadFile(Assets, "katex.min.css") // embedded, so it is there
	olderFormats := regexp.MustCompile(`,url\(fonts/[\w-]+\.(woff|ttf)\) format\("\w+"\)`)
	return olderFormats.ReplaceAll(css, nil)
}

// katexMentions counts how often KaTeX's source names each command: once to define it, and once more
// for each place where KaTeX itself uses it.
var katexMentions = sync.OnceValue(func() map[string]int {
	mentions := map[string]int{}
	for rest := katexScript; ; {
		at := strings.Index(rest, `\\`)
		if at < 0 {
			return mentions
		}
		rest = rest[at+1:]
		end := lex.WordEnd(rest, 1)
		if end > 1 {
			mentions[rest[:end]]++
		}
		rest = rest[end:]
	}
})
