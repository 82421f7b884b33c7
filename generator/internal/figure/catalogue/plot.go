package catalogue

import (
	"context"

	"urok/generator/internal/figure/plot"
	"urok/generator/internal/figure/result"
)

var plotSpec = &Spec{
	Name:       "plot",
	Summary:    "your own curves, data and marks, in layers",
	Example:    `<<plot y=["normal(x,0,s)"] x=[-4,4] s=1 shade=[-1,1]>>`,
	OpenEnded:  true,
	Values:     []string{"area"},
	ValuesNeed: "shade",
	New:        func() Directive { return &plotted{} },
}

// plot has a language of its own, which package plot reads.
type plotted struct{ plot.Plot }

func (p *plotted) Compute(_ context.Context, options Options) (result.Result, error) {
	return p.Result(options.Locale), nil
}
