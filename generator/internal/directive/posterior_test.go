package directive

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

// modelCase has, for each value, the right number and its absolute tolerance. The numbers come from closed forms and from mpmath.
type modelCase struct {
	Name, Directive string
	Values          map[string][2]numbers
	Refused         bool
}

func TestModelCases(t *testing.T) {
	for _, file := range []string{"models.json", "harder_models.json"} {
		var cases []modelCase
		if err := json.Unmarshal(must(os.ReadFile("testdata/"+file)), &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(c.Name, c.check)
		}
	}
}

func (c modelCase) check(t *testing.T) {
	t.Parallel()
	if c.Refused {
		if f, faults := try(c.Directive, russian); !f.Failed() {
			t.Errorf("it is not refused: %+v\n%s", faults, f.Table())
		}
		return
	}
	texts := []string{c.Directive}
	if _, isSampled := c.compare(t, c.Directive)["rhat"]; isSampled && !strings.Contains(c.Directive, "seed=") {
		for seed := 2; seed <= 5; seed++ {
			texts = append(texts, fmt.Sprint(c.Directive, " seed=", seed))
		}
	}
	for _, text := range texts[1:] {
		c.compare(t, text)
	}
}

func (c modelCase) compare(t *testing.T, text string) map[string]numbers {
	t.Helper()
	f := run(t, text)
	checkOutputs(t, text, f)
	all := valuesOf(f)
	for name, want := range c.Values {
		got, right, tolerances := all[name], want[0], want[1].items
		isRight := len(got.items) == len(right.items) && got.list == right.list
		for i := 0; isRight && i < len(got.items); i++ {
			x, y := got.items[i], right.items[i]
			isRight = x == y || x != nil && y != nil && math.Abs(*x-*y) <= *tolerances[min(i, len(tolerances)-1)]
		}
		if !isRight {
			t.Errorf("%s: %s is %v, want %v ± %v", text, name, got, right, want[1])
		}
	}
	return all
}
