package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	signatures := []Signature{
		{Name: "f", Required: []string{"low", "high"}, Optional: []string{"by"}},
		{Name: "f", Required: []string{"N", "K", "n"}},
	}
	named := []Signature{
		{Name: "g", Required: []string{"k", "mean", "shape"}, Named: []string{"mean", "shape"}},
		{Name: "g", Required: []string{"k", "r", "p"}, Named: []string{"r", "p"}},
	}
	for source, want := range map[string]string{
		"f(1, 2)": "0 [0 1 -1]", "f(BY=3, 2, lo=1)": "0 [2 1 0]", "f(n=1, k=2, N=3)": "1 [2 1 0]", "g(1, p=2, r=3)": "1 [0 2 1]",
		"f(1)": "write f(low, high, by=…) or f(N, K, n)", "f(1, hihg=2)": `did you mean "high"?`, "f(low=1, lo=2)": "twice",
		"f(1, 2, 0,5)": "decimal comma", "g(1, 2, 3)": "write g(k, mean=…, shape=…) or g(k, r=…, p=…)",
	} {
		call, _ := ParseExpression(source, knowsCoin)
		candidates := signatures
		if call.Text == "g" {
			candidates = named
		}
		chosen, places, fault := Match(call, candidates...)
		got := fmt.Sprint(chosen, places)
		if fault != nil {
			got = fault.Message + "; " + fault.Fix
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
