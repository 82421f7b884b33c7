package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"urok/generator/internal/testkit/browsertest"
)

// formulaLines is the text of each line of the page's display formula of a given index.
const formulaLines = `[...document.querySelectorAll(".katex-display")[%s].querySelectorAll(".katex-base")].reduce((lines, box, i, boxes) => {
	if (i === 0 || box.getBoundingClientRect().top >= boxes[i - 1].getBoundingClientRect().bottom) lines.push("");
	lines[lines.length - 1] += box.textContent.replace(/[\s\u200b]/g, "");
	return lines;
}, [])`

func TestDisplayFormulaWrapsOnlyWhereItMust(t *testing.T) {
	r := readSample(t)
	r.visit("ru/writing/")
	for width, want := range map[int]string{
		704: "logp(θ∣D)=logL(θ)+logp(θ)−logp(D),L(θ)=θs",
		500: "logp(θ∣D)=logL(θ)+logp(θ)−logp(D), | L(θ)=θs",
		360: "logp(θ∣D)= | logL(θ)+logp(θ)−logp(D), | L(θ)=θs",
		260: "logp(θ∣D)= | logL(θ)+ | logp(θ)−logp(D), | L(θ)=θs",
	} {
		r.Exec(`document.querySelector(".equation").style.width = %s + "px"`, width)
		if got := strings.Join(browsertest.Eval[[]string](r.Tab, formulaLines, 0), " | "); got != want {
			t.Errorf("at %d px the lines are %s, want %s", width, got, want)
		}
		r.expectNone("ru/writing/", misplacedFormulas)
	}
}

func TestDisplayFormulaKeepsItsAuthorsBreaks(t *testing.T) {
	r := readSample(t)
	r.visit("ru/writing/")
	if got := strings.Join(browsertest.Eval[[]string](r.Tab, formulaLines, 1), " | "); got != "a=b | c=d" {
		t.Errorf("the lines are %s", got)
	}
}

// misplacedFormulas lists the display formulas that scroll, lie under their number, or are far from the centre.
const misplacedFormulas = `[...document.querySelectorAll(".katex-display")].flatMap((formula) => {
	const [whole, body, tag] = [formula, formula.querySelector(".formula-body"), formula.querySelector(".katex-tag")].map((e) => e?.getBoundingClientRect());
	const fault = formula.scrollWidth > formula.clientWidth + 2 ? "scrolls"
		: tag && tag.left < body.right - 1 && tag.top < body.bottom - 1 ? "lies under its number"
		: Math.abs(whole.left + whole.right - body.left - body.right) > (tag ? 70 : 2) ? "is off centre" : "";
	return fault ? [formula.querySelector("annotation").textContent + " " + fault] : [];
})`

// strandedDashes narrows the last two paragraphs by a few pixels at a time, and lists the dashes that start a line.
const strandedDashes = `[...document.querySelectorAll("article > p")].slice(-2).flatMap((paragraph) => [...new Set(Array.from({ length: 100 }, (_, i) => {
	paragraph.style.width = 120 + 3 * i + "px";
	const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), dash = new Range(), found = [];
	for (let n = 0; walker.nextNode(); ) {
		for (const { index } of walker.currentNode.data.matchAll(/[—-]/g)) {
			dash.setStart(walker.currentNode, index);
			dash.setEnd(walker.currentNode, index + 1);
			n++;
			if (dash.getBoundingClientRect().right < paragraph.getBoundingClientRect().left + 24) found.push("dash " + n + " starts a line");
		}
	}
	return found;
}).flat())])`

func TestDashNeverStartsALine(t *testing.T) {
	r := readSample(t)
	r.visit("ru/writing/")
	r.expectNone("ru/writing/", strandedDashes)
}

// stretchedHan lists the places where Han characters stand more than a sixth of their width apart.
const stretchedHan = `(() => {
	const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT), range = new Range(), found = [];
	while (walker.nextNode()) {
		const text = walker.currentNode;
		if (text.parentElement.closest(".katex, svg")) continue;
		for (const { 0: run, index } of text.data.matchAll(/\p{Script=Han}{4}/gu)) {
			range.setStart(text, index + 1);
			range.setEnd(text, index + 2);
			if (range.getBoundingClientRect().width > 7 / 6 * parseFloat(getComputedStyle(text.parentElement).fontSize)) found.push(run + " is stretched");
		}
	}
	return found;
})()`

func TestChineseIsJustifiedButNotStretched(t *testing.T) {
	r := readCourse(t)
	r.usePhone()
	for _, page := range []string{"zh/bayes/", "zh/regression/"} {
		r.visit(page)
		r.expectNone(page, stretchedHan)
		r.Wait(
			`[...document.querySelectorAll("article > p:has(.katex)")].some((p) => getComputedStyle(p).textAlign === "justify")`,
		)
	}
}

// illegible lists the pieces of the article's text whose contrast with their ground is under WCAG's 4.5.
const illegible = `[...document.querySelectorAll("article :is(p, font, span, a, mark)")].flatMap((e) => {
	if (e.closest(".katex-mathml") || ![...e.childNodes].some((node) => /\p{L}/u.test(node.data ?? ""))) return [];
	const parts = (colour) => colour.match(/[\d.]+/g).map(Number);
	const light = (colour) => parts(colour).slice(0, 3).map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4).reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	const grounds = [e.closest(".vlist")?.querySelector(".colorbox, .fcolorbox")];
	for (let above = e; above; above = above.parentElement) grounds.push(above);
	const ground = grounds.map((box) => box && getComputedStyle(box).backgroundColor).find((colour) => colour && parts(colour).length === 3);
	const ratio = light(getComputedStyle(e).color) / light(ground);
	return Math.max(ratio, 1 / ratio) < 4.5 ? [e.textContent + " is illegible"] : [];
})`

func TestAuthorsColoursStayLegible(t *testing.T) {
	r := readSample(t)
	r.prefer("dark")
	r.visit("ru/writing/")
	r.expectNone("dark", illegible)
	r.Wait(
		`getComputedStyle(document.querySelector(".fbox:not(.fcolorbox)")).borderTopColor === getComputedStyle(document.body).color`,
	)
	r.click(".theme-switch")
	r.Wait(`getComputedStyle(document.querySelector("font[color=darkred]")).color === "rgb(139, 0, 0)"`)
	r.expectNone("light", illegible)

	browsertest.Call(r.Tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	r.visit("ru/writing/")
	r.expectNone("dark, without scripts", illegible)
}
