// Package posterior presents a solved model. [Solve] computes the numbers of its views, which can be cached, and
// a [Figure] turns them into values and panels. Each view has a file with both steps.
package posterior

import (
	"context"
	"fmt"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
)

// Request is what to report of a posterior.
type Request struct {
	Level float64 // of the intervals
	Views []View  // nil for the default
	// These take time, so they are computed only if something shows or reads them.
	Shortest, Evidence, Validation, Draws bool
}

// Viewed is a solved model with its pictures. It is plain data, so that it can be cached.
type Viewed struct {
	*inference.Report
	Pictures []Picture // one for each view
}

// viewer computes the pictures of a solution.
type viewer struct{ *inference.Solution }

// Solve solves a model and computes its views, or takes both from the cache.
// The error is a [*diag.Fault], a [*ViewError], [cache.ErrPending], or that of ctx.
func Solve(
	ctx context.Context, m *model.Model, data model.Data, options inference.Options, request Request, store *cache.Cache,
) (*Viewed, error) {
	key := inference.KeyOf(m, data, options)
	return cache.Compute(ctx, store, key, fmt.Sprint(request), func(ctx context.Context) (*Viewed, error) {
		solution, fault := inference.Prepare(m, data, options)
		if fault != nil {
			return nil, fault
		}
		s := viewer{solution}
		if err := s.checkViews(request.Views); err != nil { // before the wait, and not after it
			return nil, err
		}
		if err := s.Solve(ctx, store); err != nil {
			return nil, err
		}
		return s.view(ctx, request)
	})
}

func (s viewer) view(ctx context.Context, request Request) (*Viewed, error) {
	report, err := s.Report(ctx, request.Level)
	if request.Shortest && err == nil {
		err = s.AddShortest(ctx, report, request.Level)
	}
	if request.Evidence && err == nil {
		err = s.AddEvidence(ctx, report)
	}
	if request.Validation && err == nil {
		err = s.AddValidation(ctx, report)
	}
	if request.Draws && err == nil {
		err = s.AddDraws(ctx, report)
	}
	if err != nil {
		return nil, err
	}
	viewed, views := &Viewed{Report: report}, request.Views
	if views == nil {
		views = s.defaultViews(report)
	}
	for _, view := range views {
		picture := Picture{View: s.completed(view)}
		if err := s.compute(ctx, &picture, request.Level); err != nil {
			return nil, s.Explain(err)
		}
		viewed.Pictures = append(viewed.Pictures, picture)
	}
	return viewed, nil
}
