package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/sitetest"
)

// slideFaults turns to each slide, with all its steps, and lists what the back row would complain of.
// Its argument is the least height of running text, as a share of the slide's.
const slideFaults = `((least) => Reveal.getSlides().flatMap((slide, i) => {
	Reveal.slide(i, 0, 999);
	const edge = slide.getBoundingClientRect(), body = slide.lastElementChild, faults = [];
	const leaves = (box, { left, top, right, bottom }, slack) =>
		Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > slack;
	if (leaves(edge, new DOMRect(0, 0, innerWidth, innerHeight), 5)) faults.push("is off the screen");
	const blocks = [...slide.querySelectorAll("*:not(svg *, .katex *), .formula-body, .formula-rows, .katex-tag")]
		.filter((e) => e.getClientRects().length > 0);
	for (const block of blocks) {
		if (leaves(block.getBoundingClientRect(), edge, 1)) faults.push("cuts " + block.outerHTML.slice(0, 80));
		const clips = getComputedStyle(block).overflowX !== "visible";
		if (clips && block.scrollWidth > block.clientWidth + 3) faults.push("clips " + block.className);
	}
	if (!body.innerText.trim() && !body.querySelector("img, svg") && i > 0) faults.push("has only a heading");
	const scale = body.getBoundingClientRect().width / body.offsetWidth;
	const running = ".slide-body :is(p, li, td, pre, .katex-display):not(.computed *)";
	for (const text of blocks.filter((e) => e.matches(running))) {
		const share = parseFloat(getComputedStyle(text).fontSize) * scale / edge.height;
		if (share < least) faults.push("has tiny text: " + text.textContent.slice(0, 40));
	}
	return faults.slice(0, 3).map((fault) => "slide " + (i + 1) + " " + fault);
}))(%s)`

// leastText is 24 of a slide's 720 pixels, which docs/slides.md promises.
const leastText = 23.9 / 720

func TestEverySlideOfTheCourseFits(t *testing.T) {
	r := readCourse(t)
	for _, name := range r.site.Paths() {
		deck, ok := strings.CutPrefix(name, address.SlidesDir)
		if !ok {
			continue
		}
		r.present(deck)
		for _, screen := range [][2]int64{{1920, 1080}, {1024, 768}} {
			r.Do(chromedp.EmulateViewport(screen[0], screen[1]))
			r.Wait(`Math.abs(Reveal.getScale() - %s / 1280) < 0.01`, screen[0])
			r.expectNone(fmt.Sprint(name, screen), fmt.Sprintf(slideFaults, fmt.Sprint(leastText)))
		}
	}
}

// numbered repeats a format, in which %[1]d counts from 1.
func numbered(count int, format string) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i+1)
	}
	return out.String()
}

// serveDeck shows the slides of a lesson in a new tab.
func serveDeck(t testing.TB, lesson string) (*browsertest.Tab, string) {
	t.Helper()
	tab := browsertest.NewTab(t)
	s := sitetest.Load(t, sitetest.Files{
		"ru/a.md":     "---\ntitle: T\nformat: revealjs\n---\n" + lesson,
		"ru/tall.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="4000"><rect width="3000" height="4000"/></svg>`,
	}, site.Options{})
	dir := t.TempDir()
	if _, err := s.Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	host := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(host.Close)
	return tab, host.URL + path.Join("/", address.Slides("ru", "a")) + "/"
}

func TestLongBlocksFlowOn(t *testing.T) {
	t.Parallel()
	const count = 40
	long := []string{
		numbered(count, "1. Пункт w%d.\n"),
		"- Список:\n" + numbered(count, "  - w%d\n"),
		numbered(count, "Вот довольно длинное предложение с формулой $x^2$ и словом w%d. "),
		numbered(count, "这是一个没有句号的很长的句子，其中有一个词 w%d 还有别的"),
		"| Голова | b |\n|---|---|\n" + numbered(count, "| w%d | $x$ |\n"),
		"```go\n" + numbered(count, "print(\"w%d\") // "+strings.Repeat("long ", 20)+"\n") + "```",
		"> [!PROOF]\n" + numbered(count, "> Шаг w%d.\n>\n"),
		`$$\begin{align}` + numbered(count, `\text{w%d} &= \frac{1}{2} \label{r%[1]d} \\`) + `x \end{align}$$`,
		`$$\begin{aligned}` + numbered(count, `\text{w%d} &= \sum_k k \\`) + `x \end{aligned} \label{all}$$`,
		"$$" + numbered(count, `\text{w%d} = 1 \\`) + "x$$",
		":::: columns\n::: column\n" + numbered(count, "- w%d\n") + ":::\n::: column\nСправа.\n:::\n::::",
		"<div><section>\n\n" + numbered(count, "Абзац w%d.\n\n") + "</section></div>",
		"<<calc " + numbered(count, "w%d=%[1]d ") + "show=table>>",
	}
	var lesson strings.Builder
	for i, block := range long {
		fmt.Fprintf(&lesson, "## %d\n\n%s\n\n", i, block)
	}
	tab, url := serveDeck(t, lesson.String())
	tab.Open(url)
	tab.Wait(`Reveal.isReady()`)
	for _, fault := range browsertest.Eval[[]string](tab, slideFaults, leastText) {
		t.Error(fault)
	}

	slides := browsertest.Eval[[]struct{ Heading, Words, Head, Start string }](
		tab,
		`Reveal.getSlides().slice(1).map((slide) => {
		const body = slide.lastElementChild.cloneNode(true);
		for (const unseen of body.querySelectorAll("math")) unseen.remove();
		return { heading: slide.firstElementChild.textContent.trim(),
			words: (body.innerHTML.replace(/<[^>]*>/g, " ").match(/w\d+/g) ?? []).join(" ") + " ",
			head: body.querySelector("thead, .callout-title")?.textContent.trim(),
			start: "w" + body.querySelector("ol")?.start };
	})`,
	)
	words := map[string]string{}
	for _, slide := range slides {
		words[slide.Heading] += strings.TrimLeft(slide.Words, " ")
		if slide.Heading == "0" && !strings.HasPrefix(slide.Words, slide.Start+" ") {
			t.Errorf("a list goes on from %s with %s", slide.Start, slide.Words)
		}
		if (slide.Heading == "4" || slide.Heading == "6") && slide.Head == "" {
			t.Errorf("block %s goes on without its head", slide.Heading)
		}
	}
	for i := range long {
		if got := words[fmt.Sprint(i)]; got != numbered(count, "w%d ") {
			t.Errorf("block %d shows %s", i, got)
		}
	}
	repeated := browsertest.Eval[[]string](tab, `[...document.querySelectorAll("[id]")].map((e) => e.id)
		.filter((id, i, all) => all.indexOf(id) < i)`)
	if len(repeated) > 0 {
		t.Errorf("ids are repeated: %q", repeated)
	}
}

func TestOnlyWhatCannotFlowShrinks(t *testing.T) {
	t.Parallel()
	sum := strings.Repeat("a_i x^i + ", 30) + "1"
	huge := []string{
		`$$\frac{` + sum + `}{2}$$`,
		`$$\begin{pmatrix}` + numbered(30, `%d \\`) + `\end{pmatrix}$$`,
		strings.Repeat("| 0.123456789 ", 20) + "|\n" + strings.Repeat("|---", 20) + "|",
		`<div style="width: 3000px; height: 2000px">Блок</div>`,
		"![Рисунок](tall.svg)",
		`Внутри $\left(` + sum + `\right)$ строки.`,
	}
	const beside = "\n\nРядом.\n\n"
	next := beside + "## Блок" + beside
	tab, url := serveDeck(t,
		"## "+strings.Repeat("Длинный заголовок ", 60)+next+strings.Join(huge, next)+beside)
	tab.Open(url)
	tab.Wait(`Reveal.isReady()`)
	for _, fault := range browsertest.Eval[[]string](tab, slideFaults, 0) {
		t.Error(fault)
	}
	shrunk := browsertest.Eval[[]int](tab, `Reveal.getSlides().flatMap((slide, i) =>
		slide.lastElementChild.style.transform && slide.textContent.includes("Рядом") ? i + 1 : [])`)
	if len(shrunk) > 0 {
		t.Errorf("the text of slides %v shrinks with a block beside it", shrunk)
	}
}

// BenchmarkDeckOf60Slides reports the time from the start of loading until the first slide shows.
func BenchmarkDeckOf60Slides(b *testing.B) {
	const slide = "## Слайд %d\n\n> [!THEOREM]\n> Пусть $s + \\alpha \\ge %[1]d$. Тогда\n>\n" +
		"> $$\\hat\\theta = \\frac{s + \\alpha - 1}{n + \\alpha + \\beta - %[1]d}.$$\n\n- Раз: $x_i$.\n- Два: $\\sum_i x_i$.\n\n"
	tab, url := serveDeck(b, numbered(52, slide)+numbered(7, "## Рисунок\n\n<<map s=%d f=3>>\n\n"))
	total := 0.0
	for b.Loop() {
		tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
		total += browsertest.Eval[float64](
			tab,
			`Promise.resolve(Reveal.isReady() || new Promise((ready) => Reveal.on("ready", ready)))
			.then(() => performance.now())`,
		)
	}
	b.ReportMetric(total/float64(b.N), "ms/ready")
	b.ReportMetric(browsertest.Eval[float64](tab, `Reveal.getTotalSlides()`), "slides")
}
