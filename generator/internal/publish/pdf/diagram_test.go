package pdf

import (
	"testing"

	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
)

func TestADiagramIsPrintedAsItsDrawing(t *testing.T) {
	s := load(t, map[string]string{"ru/a.md": "# Урок\n\n```mermaid\ngraph LR\nA[Апостериорное] --> B[后验]\n```\n"})
	pdf := mustPrint(t, s, book.Options{Only: "a"})
	poppler.ExpectText(t, pdf, []string{"Апостериорное", "后验"}, []string{"graph LR"})
}
