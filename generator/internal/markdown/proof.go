package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/tree"
)

// ownEndOfProof matches a text that already ends in a square.
var ownEndOfProof = regexp.MustCompile(`(?:[∎■□◼◻▪]|\\(?:blacksquare|square|Box|qed|qedhere))[\s$.。}\\)\]]*$`)

// endProof puts the sign ∎ on the last line of a proof that ends in prose, and otherwise on a line of its own.
func endProof(r *Reading, proof *Callout) {
	const reach = 64
	last, ending := proof.LastChild(), ""
	if math, ok := last.(*MathBlock); ok {
		ending = math.Formula.Text
	} else if lines := last.Lines(); lines.Len() > 0 {
		ending = r.Span(lines.At(lines.Len() - 1)).Text
	}
	if ownEndOfProof.MatchString(ending[max(len(ending)-reach, 0):]) {
		return
	}
	if last.Kind() != ast.KindParagraph {
		last = ast.NewParagraph()
		proof.AppendChild(proof, last)
	}
	tree.Append(last, &Markup{HTML: `<span class="qed">∎</span>`})
}
