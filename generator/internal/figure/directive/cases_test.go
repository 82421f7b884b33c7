package directive_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

// modelCase has, for each value, the right number and its absolute tolerance. The numbers come from closed forms
// and from mpmath.
type modelCase struct {
	Name, Directive string
	Files           map[string]string
	Values          map[string][2]figuretest.Numbers
	Refused         bool
	// OrRefused allows an error in place of the values.
	OrRefused bool `json:"or_refused"`
}

func TestModelCases(t *testing.T) {
	for _, file := range []string{"models.json", "harder_models.json", "numbers.json", "harder_numbers.json", "further_models.json", "checked_models.json"} {
		var cases []modelCase
		if err := json.Unmarshal(figuretest.Must(os.ReadFile("testdata/"+file)), &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(c.Name, func(t *testing.T) {
				t.Parallel()
				if err := c.check(t); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func (c modelCase) try(t *testing.T, text string) (*directive.Figure, []*diag.Fault) {
	env := testEnv(russian)
	env.ReadData = func(name string) (*dataset.File, error) {
		if content, ok := c.Files[name]; ok {
			return dataset.NewFile(name, []byte(content)), nil
		}
		return readTestData(name)
	}
	return directive.Run(t.Context(), "<<"+text+">>", env)
}

// check tries a sampled model under five seeds.
func (c modelCase) check(t *testing.T) error {
	text := c.Directive
	for seed := 2; seed <= 6; seed++ {
		f, faults := c.try(t, text)
		switch {
		case f.Failed() && (c.Refused || c.OrRefused):
			return nil
		case c.Refused:
			return fmt.Errorf("%s is not refused:\n%s", text, f.Table())
		case faults != nil:
			return fmt.Errorf("%s: %+v", text, faults)
		}
		checkOutputs(t, text, f)
		all := valuesOf(f)
		if err := c.compare(all); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		if _, isSampled := all["rhat"]; !isSampled || strings.Contains(c.Directive, "seed=") {
			break
		}
		text = fmt.Sprint(c.Directive, " seed=", seed)
	}
	return nil
}

func (c modelCase) compare(all map[string]figuretest.Numbers) (err error) {
	for name, want := range c.Values {
		got, right, tolerances := all[name], want[0], want[1].Items
		isRight := len(got.Items) == len(right.Items) && got.IsList == right.IsList
		for i := 0; isRight && i < len(got.Items); i++ {
			x, y := got.Items[i], right.Items[i]
			isRight = x == y || x != nil && y != nil && math.Abs(*x-*y) <= *tolerances[min(i, len(tolerances)-1)]
		}
		if !isRight {
			err = errors.Join(err, fmt.Errorf("%s is %v, want %v ± %v", name, got, right, want[1]))
		}
	}
	return err
}
