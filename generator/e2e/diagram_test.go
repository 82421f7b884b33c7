package e2e

import (
	"sync"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
)

var diagrams = sync.OnceValues(func() (*site.Site, error) { return build("testdata/diagrams", "diagrams") })

func TestDiagramsAreDrawnOnlyWhereTheyStand(t *testing.T) {
	r := newReader(t, diagrams, "diagrams")
	r.usePhone()
	r.visit("ru/b/")
	const loaded = `performance.getEntriesByType("resource").some(({ name }) => name.includes("mermaid"))`
	if browsertest.Eval[bool](r.Tab, loaded) {
		t.Error("a page with no diagram loads Mermaid")
	}

	r.visit("ru/a/")
	r.Wait(`document.querySelector("pre.drawn svg")?.textContent.includes("Апостериорное") === true`)
	r.Wait(`document.querySelector("pre.failed")?.textContent.includes("A --> -> [") === true`)
	if r.visible(".diagram-error") != 1 {
		t.Error("the diagram with a mistake does not say so")
	}
	if browsertest.Eval[bool](r.Tab, `document.querySelector("pre.drawn").innerHTML.includes("javascript:")`) {
		t.Error("a diagram may run a script")
	}
	if browsertest.Eval[bool](r.Tab, `document.documentElement.scrollWidth > innerWidth`) {
		t.Error("the page is wider than the phone")
	}
}
