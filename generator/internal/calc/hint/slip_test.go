package hint

import (
	"strings"
	"testing"
)

func TestASlipIsNeverAnotherFunction(t *testing.T) {
	names := strings.Fields("asin det sqrt binomial poisson logsumexp")
	for word, want := range map[string]string{
		"sqtr": "sqrt", "poison": "poisson", "binomiall": "binomial", "binomyal": "binomial", "log_sum_exp": "logsumexp",
		"asinh": "", "dot": "", "negbinomial": "",
	} {
		if got := ForSlip(word, names); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
