package browsertest

import _ "embed" // for axe-core

//go:embed third_party/axe-core/axe.min.js
var axeScript string

// Violations lists what axe-core finds serious or critical in the page, each with its first few elements.
func (tab *Tab) Violations() []string {
	tab.t.Helper()
	tab.Exec(axeScript)
	return Eval[[]string](tab, `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
		.filter((v) => v.impact === "serious" || v.impact === "critical")
		.flatMap((v) => v.nodes.slice(0, 3).map((node) => v.id + " at " + node.target + ": " + node.failureSummary)))`)
}
