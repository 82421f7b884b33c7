package catalogue

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/posterior"
	"urok/generator/internal/figure/result"
)

var posteriorSpec = &Spec{
	Name:      "posterior",
	Summary:   "the posterior of a model of your own",
	Example:   `<<posterior s=7 n=10 model="p ~ beta(2, 2); s ~ binomial(n, p)">>`,
	OpenEnded: true,
	HasTable:  true,
	New:       func() Directive { return new(posteriorParameters) },
}

const maxViews = 8

type posteriorParameters struct {
	authorsModel
	level    float64
	method   string
	interval string
	draws    int
	views    []placedView
	isSwept  bool
}

// placedView is a view, and where it stands in the directive.
type placedView struct {
	posterior.View
	offset int
}

func (p *posteriorParameters) Parameters() []bind.Parameter {
	const views = "density(X), laplace(X), joint(X,Y), intervals(X,…), fit(COLUMN,X), trace(X,…), check(DATA) or graph"
	const intervals = "which the table and the figure show: equal, with equal tails, or hdi, the shortest"
	return p.with(
		`"p ~ beta(2, 2); s ~ binomial(n, p)"`,
		bind.Optional("view", "[joint(a,b), density(c)]", views, bind.Into(&p.views, bind.List(readView))),
		bind.Defaulted("level", "0.95", "the probability of the intervals", bind.Into(&p.level, bind.Level)),
		bind.Defaulted("interval", "equal", intervals, bind.Into(&p.interval, bind.Choice("equal", "hdi"))),
		bind.Defaulted("method", "auto", "quadrature, mcmc, or auto: quadrature for up to two unknown numbers",
			bind.Into(&p.method, bind.Choice("auto", "quadrature", "mcmc"))),
		bind.Optional("draws", "4000",
			"the least number of draws, over all four chains; sampling goes on until they can be trusted",
			bind.Into(&p.draws, bind.Int(40, 200_000))),
	)
}

func readView(a *bind.Arguments, n syntax.Node, what string) placedView {
	word := n
	if n.Kind == syntax.Call {
		word.Kind = syntax.Word
	}
	kind := bind.Choice("density", "laplace", "joint", "intervals", "fit", "trace", "check", "graph")(a, word, what)
	view := placedView{posterior.View{Kind: posterior.ViewKind(kind)}, n.Offset}
	for _, item := range n.Items {
		name, element, _ := strings.Cut(typed.Plain(bind.Code(a, item.Value, what).Text), "[")
		view.Picks = append(view.Picks,
			posterior.Pick{Name: strings.Trim(name, " `"), Element: strings.Trim(element, `] "'‘’`)})
	}
	if view.Kind == posterior.FitView {
		if len(view.Picks) != 2 {
			a.Fail(n.Offset, "write fit(x, mu)", "fit takes a column, and a quantity that depends on it")
			return view
		}
		view.Column, view.Picks = view.Picks[0].Name, view.Picks[1:]
	}
	return view
}

func (p *posteriorParameters) Check(a *bind.Arguments) {
	if len(p.views) > maxViews {
		a.Fail(p.views[maxViews].offset, "", "a figure has at most %d views", maxViews)
	}
	p.read(a, nil)
	if p.unroll(a); p.model == nil {
		return
	}
	p.isSwept = len(a.Frame) > 0
	if a.Has("data") && !p.model.Observes() {
		first := p.model.Defined()
		fix := "put a column before ~, as in " + a.Data().Names[len(a.Data().Names)-1] + " ~ normal(mu, sigma)"
		at := first[len(first)-1]
		for _, name := range first {
			if suggestion := diag.DidYouMean(name.Name, a.Data().Names); suggestion != "" && len([]rune(name.Name)) > 2 {
				at, fix = name, suggestion
			}
		}
		a.Fail(p.source.Start+at.Offset, fix,
			"no statement gives a distribution to a column of %s, so the data would change nothing", a.Data().Name)
	}
	reads := p.model.Reads()
	for i, view := range p.views {
		at := slices.IndexFunc(reads, func(v expression.Variable) bool { return strings.EqualFold(v.Name, view.Column) })
		if at >= 0 && p.data[view.Column].Numbers == nil {
			p.views[i].Column = reads[at].Name
		}
	}
}

func (p *posteriorParameters) request(demand Demand) posterior.Request {
	request := posterior.Request{
		Level:      p.level,
		Shortest:   p.interval == "hdi" || demand.IsAlone() || demand.Reads("hdi_low", "hdi_high"),
		Evidence:   demand.Reads("log_evidence"),
		Validation: demand.Reads("loo", "loo_se", "waic"),
		Draws:      demand.IsData(),
	}
	for _, view := range p.views {
		request.Views = append(request.Views, view.View)
	}
	return request
}

func (p *posteriorParameters) figureOf(viewed *posterior.Viewed, options Options) posterior.Figure {
	return posterior.Figure{
		Viewed: viewed, Request: p.request(options.Demand), ShowsShortest: p.interval == "hdi", Locale: options.Locale,
	}
}

func (p *posteriorParameters) Compute(ctx context.Context, options Options) (result.Result, error) {
	request := p.request(options.Demand)
	report, err := posterior.Solve(ctx, p.model, p.data,
		inference.Options{Method: inference.Method(p.method), Seed: uint64(p.seed), Draws: p.draws}, request, options.Cache)
	if wrong, ok := errors.AsType[*posterior.ViewError](err); ok {
		return result.Result{}, diag.Faultf(p.views[wrong.View].offset, "%s", wrong.Message).WithFix(wrong.Fix)
	}
	if err != nil {
		return result.Result{}, p.locate(err)
	}
	shown := p.figureOf(report, options)
	r := result.Result{Values: shown.Values(p.isSwept)}
	if request.Draws {
		r.Draws = drawsTable(report.Draws, p.seedIn(options.Stream))
	}
	if len(report.Pictures) > 0 {
		r.Draw = shown.Panels
	}
	for _, warning := range report.Warnings {
		r.Notes = append(r.Notes, p.source.Locate(&warning))
	}
	return r, nil
}

// drawsTable starts at a row that the seed chooses. Two posteriors with one seed would otherwise have paired draws.
func drawsTable(draws inference.Draws, seed uint64) *dataset.Table {
	columns := make([][]float64, len(draws.Columns))
	for i, column := range draws.Columns {
		first := rand.New(rand.NewPCG(seed, 0)).IntN(len(column))
		columns[i] = slices.Concat(column[first:], column[:first])
	}
	return dataset.New(draws.Names, columns)
}

// Outline implements [Outliner].
func (p *posteriorParameters) Outline(options Options) (result.Result, error) {
	solution, fault := inference.Prepare(p.model, p.data, inference.Options{Method: inference.Method(p.method)})
	if fault != nil {
		return result.Result{}, p.locate(fault)
	}
	shown := p.figureOf(&posterior.Viewed{Report: solution.Outline()}, options)
	return result.Result{Values: shown.Values(p.isSwept)}, nil
}
