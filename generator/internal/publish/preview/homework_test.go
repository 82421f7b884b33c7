package preview

import "testing"

func TestWithheldSolutionsAreShownAndMarked(t *testing.T) {
	const sheet = "<<map s=7 f=3 id=coin show=none>>\n\n<<answer coin.mle>> [см.](#key)\n\n> [!SOLUTION] {#key}\n> Разгадка.\n"
	const mark = `<span class="withheld">не публикуется</span>`
	a := preview(t, files{"content/ru/a.md": "---\nsolutions: false\n---\n" + sheet})
	a.sees("/ru/a/", "Разгадка", `data-answer="0.7"`, "</span> "+mark, mark+"</summary>", `href="#key"`,
		"is in a solution that is left out")

	a.write("content/ru/a.md", sheet)
	a.sees("/ru/a/", "Разгадка", "</span> </summary>")
}
