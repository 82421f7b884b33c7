package tex

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"urok/generator/internal/tex/lex"
)

//go:embed third_party/katex/katex.min.js
var katexScript string

//go:embed third_party/katex/contrib/mhchem.min.js
var mhchemScript string

//go:embed js/*.js
var scriptFiles embed.FS

// scripts are KaTeX, and then ours that extend and drive it.
var scripts = sync.OnceValue(func() string {
	all := []string{katexScript}
	for _, name := range []string{"tokens", "definitions", "commands", "colors", "environments", "physics", "driver"} {
		script, _ := scriptFiles.ReadFile("js/" + name + ".js") // embedded, so it is there
		all = append(all, string(script))
	}
	return strings.Join(all, "\n;")
})

// program is all the JavaScript that runs.
func program() string {
	mhchem, _ := json.Marshal(mhchemScript) // a string always encodes
	return fmt.Sprintf("'use strict';const settings = {maxExpand: %d, mhchem: %s};%s", maxExpansions, mhchem, scripts())
}

//go:embed third_party/katex/katex.min.css third_party/katex/fonts third_party/katex/LICENSE
//go:embed third_party/katex/LICENSE-fonts.txt
var katexFiles embed.FS

// Assets holds what pages with formulas need: katex.min.css, fonts/*.woff2 and their licences.
var Assets, _ = fs.Sub(katexFiles, "third_party/katex") // fails only on a malformed path

// Stylesheet is KaTeX's CSS, naming only the fonts that are in [Assets], as url(fonts/…).
func Stylesheet() []byte {
	css, _ := fs.ReadFile(Assets, "katex.min.css") // embedded, so it is there
	olderFormats := regexp.MustCompile(`,url\(fonts/[\w-]+\.(woff|ttf)\) format\("\w+"\)`)
	return append(olderFormats.ReplaceAll(css, nil), encloseStyles...)
}

// encloseStyles round the boxes of \enclose, which js/colors.js marks.
const encloseStyles = `.katex [data-enclose=circle] .fbox{border-radius:50%}.katex [data-enclose=roundedbox] .fbox{border-radius:.3em}`

// katexMentions counts how often the scripts name each command: once to define it, and once more
// for each place where they use it themselves.
var katexMentions = sync.OnceValue(func() map[string]int {
	mentions := map[string]int{}
	for rest := scripts(); ; {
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
