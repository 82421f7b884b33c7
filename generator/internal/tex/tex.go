// Package tex typesets formulas with KaTeX, which runs unmodified in an embedded JavaScript engine.
//
// [Scan] finds a formula's labels, references and definitions without running any TeX, so that a whole
// course is numbered cheaply. [Engine.Typeset] then takes each formula through these steps:
//
//	rewrite    \label becomes \tag, and \eqref a marked span
//	scope      the macros that the formula can reach are put in front of it; this text is the cache key
//	pool       on a cache miss, KaTeX runs in one of the shared virtual machines, with the scripts of js/,
//	           which give it the commands and environments of MathJax
//	finish     the author's TeX and the links' URLs go into the HTML, or an error gets its place
package tex

import (
	"time"

	"urok/generator/internal/base/diag"
)

// Limits on one formula.
const (
	maxFormulaBytes = 32 << 10
	maxMacroBytes   = 64 << 10 // of the definitions that it reaches
	maxExpansions   = 10_000
	maxMemoryBytes  = 128 << 20
)

// maxDuration is the processor time that one formula may take.
var maxDuration = 5 * time.Second

// Formula is a formula with all that decides how it looks.
type Formula struct {
	TeX     string
	Display bool
	// Preamble joins the [Outline.Definitions] of the lesson's earlier formulas.
	Preamble string
	// Numbers holds the number to show for each of [Outline.Labels].
	Numbers []string
	// Links holds the target of each of [Outline.Refs].
	Links []Link
}

// Link is the target of a reference.
type Link struct {
	// Text is a number such as "2.1", or a [Label.Tag].
	Text string
	// URL is empty for a reference that is no link.
	URL string
}

// Macros are the definitions that hold in a whole course, such as `\vect` for `\boldsymbol{#1}`.
type Macros map[string]string

// Result is a typeset formula or the reason why there is none.
type Result struct {
	// HTML has as data-tex the TeX that renders outside the course, if that is not the author's.
	HTML string
	// Err has an offset into [Formula.TeX].
	Err *diag.Fault
	// Shared is set if Err is about all the formulas together, and so is to be reported once.
	Shared bool
}
