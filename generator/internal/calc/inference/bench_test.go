package inference

import (
	"testing"

	"urok/generator/internal/calc/model"
)

func BenchmarkOwnDensity(b *testing.B) {
	const weibull = "k ~ gamma(2, 1); l ~ gamma(2, 1); t ~ density((t/l)^(k-1)*exp(-(t/l)^k), 0, inf)"
	for b.Loop() {
		solve(b, weibull, model.Data{"t": list(1.2, 0.7, 2.3, 1.6)}, Options{})
	}
}
