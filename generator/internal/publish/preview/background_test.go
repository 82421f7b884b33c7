package preview

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/tex"
)

const coinModel = "p ~ beta(2, 2); s ~ binomial(10, p)"

// coinLesson has a posterior whose mean is (2 + s)/14.
func coinLesson(s int, prose string) string {
	return fmt.Sprintf(`%s

<<posterior id=coin s=%d method=mcmc draws=4000 seed=1 model=%q caption="Монета">>

Среднее <<value coin.p.mean digits=1>>, то есть $m = <<value coin.p.mean digits=1>>$. См. [](#coin).

<<calc id=twice x="2*coin.p.mean" show=none>>

<<map s=1 f=1 id=later>>`, prose, s, coinModel)
}

// stall makes the sampling of coinLesson last until the returned function is called, by taking its place in the cache.
func stall(t *testing.T, store *cache.Cache, s int) (release func()) {
	m, fault := model.Parse(coinModel, model.Scope{Has: func(name string) bool { return name == "s" }})
	if fault != nil {
		t.Fatal(fault)
	}
	data := model.Data{"s": expression.Scalar(float64(s))}
	key := inference.KeyOf(m, data, inference.Options{Method: inference.MCMC, Seed: 1, Draws: 4000})
	ctx, release := context.WithCancel(t.Context())
	started := make(chan struct{})
	go func() {
		_, _ = cache.Compute(ctx, store, key, "draws", func(ctx context.Context) (*int, error) {
			close(started)
			<-ctx.Done()
			return nil, ctx.Err()
		})
	}()
	<-started
	return release
}

func TestPagesDoNotWaitForAModel(t *testing.T) {
	tab := browsertest.NewTab(t)
	a := newAuthor(t, files{lessonFile: coinLesson(5, "Начало."), "content/ru/b.md": "Другой. [](a.md#coin)"})
	a.engine = tex.NewEngine("")
	t.Cleanup(a.engine.Close)
	releaseFirst, releaseSecond := stall(t, a.engine.Cache(), 5), stall(t, a.engine.Cache(), 9)
	a.start(hasty)
	const article = `document.querySelector("article").innerText`
	pending := func() {
		t.Helper()
		tab.Wait(`document.querySelectorAll("article .urok-pending").length === 2`)
		text := browsertest.Eval[string](tab, article)
		for _, want := range []string{"Модель вычисляется", "Среднее вычисляется", "Рис. 1.1. Монета", "рис. 1.1", "Рис. 1.2."} {
			if !strings.Contains(strings.ReplaceAll(text, "\u00a0", " "), want) {
				t.Errorf("no %q in %s", want, text)
			}
		}
		tab.Wait(`!document.querySelector("[data-directive=posterior], .urok-problems, .error")`)
		tab.Wait(`document.querySelector("annotation").textContent.includes("вычисляется")`)
	}

	tab.Open(a.url(lessonPage))
	pending()
	a.sees("/ru/b/", "Другой.")
	a.seesNoProblems("/ru/b/")
	a.reads(`Solving a model of "content/ru/a.md"`)
	a.write(lessonFile, coinLesson(5, "Правка."))
	shows(tab, "Правка.")
	pending()

	releaseFirst()
	tab.Wait(article + `.includes("Среднее 0,5") && document.querySelector("[data-directive=posterior] svg")`)
	a.reads("The course has no problems")

	// The old number must not stand beside the new data.
	a.write(lessonFile, coinLesson(9, "Новые данные."))
	shows(tab, "Новые данные.")
	pending()
	releaseSecond()
	tab.Wait(article + `.includes("Среднее 0,8") && !document.querySelector(".urok-pending")`)
}
