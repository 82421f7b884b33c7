//go:build race

package tex

// The race detector slows KaTeX about this much, which would put ordinary formulas past the limit.
func init() { maxDuration *= 20 }
