// Package construct has the constructs of CommonMark, of GitHub and of urok's own that the core need not know.
package construct

import "urok/generator/internal/markdown"

// All lists them. Where two parsers start at the same sign, the earlier is asked first.
func All() []markdown.Extension {
	return []markdown.Extension{
		definitionComments(),
		pauses(),
		formulas(),
		macroDefinitions(),
		tableOfContents(),
		fencedBoxes(),
		codeBoxes(),
		diagrams(),
		code(),
		tables(),
		citations(),
		terms(),
		links(),
		images(),
		attributeLists(),
		emphasis(),
		autoLinks(),
		lineBreaks(),
		letteredLists(),
		commonMark(),
		lists(),
	}
}
