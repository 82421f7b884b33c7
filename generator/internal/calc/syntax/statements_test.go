package syntax

import (
	"strings"
	"testing"
)

func knowsCoin(name string) bool { return strings.HasPrefix(name, "coin.") }

func TestStatements(t *testing.T) {
	for source, want := range map[string]string{
		"a ~ N(0, 1)；b = -a^2 # c = 1; d\n\n e∼f()": "a ~ n(0,1); b = neg((a ^ 2)); e ~ f()",
		"a = b +\n c\n * d\n(y) ~ f(1)":             "a = (b + (c * d)); y ~ f(1)",
		"y ~ f(mean=0,\n var=4,\n size=2)\nz = 1":   "y ~ f(mean=0,var=4,size=2); z = 1",
		"t in 0..len(y)-1; x[t+1] = A @ x[t, 0]":    "t in (0 .. (len(y) - 1)); x[(t + 1)] = (A @ x[t,0])",
		"in = a-coin.map; t in 1..coin.n":           "in = (a - coin.map); t in (1 .. coin.n)",
		"`a; b` = g == 'x; #~' or not h":            `a; b = ((g == "x; #~") or not(h))`,
		"target += coin.`a b`":                      "target += coin.a b",
	} {
		statements, err := ParseStatements(source, knowsCoin)
		var texts []string
		for _, s := range statements {
			texts = append(texts, s.Left.String()+" "+s.Sign+" "+s.Right.String())
		}
		if got := strings.Join(texts, "; "); err != nil || got != want {
			t.Errorf("%q is %s with %v, want %s", source, got, err, want)
		}
	}
}

func TestFaultsOfStatements(t *testing.T) {
	for marked, want := range map[string]string{
		"a = 1; ‸b": "neither", "a ~ f(1) b ‸~ f(2)": "a second", "‸= 1": "a name is missing", "a =‸": "a value is missing",
		"a ~ ‸f(1\nb ~ f(2)": "not closed", "a ~ f(0‸; 1)": "with commas", "t in ‸5": "0..19", "t in 1‸:5": "cannot stand",
		"y ~ f(0) ‸T[0,]": "truncated", "a = [‸1,5, 2,5]": "decimal comma", "a = sum([‸-0,05])": "write -0.05;",
	} {
		_, err := ParseStatements(strings.Replace(marked, "‸", "", 1), knowsCoin)
		if err == nil || err.Offset != strings.Index(marked, "‸") || !strings.Contains(err.Message+err.Fix, want) {
			t.Errorf("%q: got %+v, want %q", marked, err, want)
		}
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("t in 0..9; x[0] = [1, 2]²\nx[t+1] ~ f(`a b`['c'], var=(1 < a-coin.n <= 2)) # d")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := ParseStatements(source, knowsCoin); err != nil && (err.Offset < 0 || err.Offset > len(source)) {
			t.Errorf("%q: %+v", source, err)
		}
	})
}
