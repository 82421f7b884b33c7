package e2e

import (
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/publish/site"
)

var sweeps = sync.OnceValues(func() (*site.Site, error) { return build("testdata/sweeps", "sweeps") })

// The area is a/2 + b + c.
func TestSlidersLoadTheirFrames(t *testing.T) {
	r := newReader(t, sweeps, "sweeps")
	for _, r.base = range []string{r.base, fileURL("sweeps")} {
		r.visit("ru/a/index.html")
		r.shows("[data-value=area]", "111")
		r.Wait(`!performance.getEntriesByType("resource").some(({ name }) => name.includes(".frames-"))`)
		for _, step := range []struct{ slider, key, area string }{
			{"c", kb.ArrowRight, "211"}, {"a", kb.End, "213"}, {"b", kb.ArrowRight, "223"}, {"a", kb.ArrowLeft, "222"},
			{"a", kb.Home, "221"}, {"b", kb.Home, "211"}, {"c", kb.Home, "111"},
		} {
			r.press("input[name="+step.slider+"]", step.key)
			r.shows("[data-value=area]", step.area)
			if n := r.visible(".frame"); n != 1 {
				t.Errorf("%d frames are on show at the area %s", n, step.area)
			}
		}
		r.shows("input[name=b] + span", "b = 10")
	}
}

func TestSliderGoesBackIfItsFrameIsMissing(t *testing.T) {
	r := newReader(t, sweeps, "sweeps")
	r.visit("ru/a/")
	r.Exec(`document.head.append(Object.assign(document.createElement("base"), { href: "/gone/x/y/" }))`)
	r.press("input[name=a]", kb.ArrowRight)
	r.shows("[role=alert][data-failure]", "Кадр не загрузился. Проверьте соединение.")
	r.Wait(`document.querySelector("input[name=a]").value === "0"`)
	r.shows("[data-value=area]", "111")

	r.Exec(`document.querySelector("base").remove()`)
	r.press("input[name=a]", kb.ArrowRight)
	r.shows("[data-value=area]", "112")
}
