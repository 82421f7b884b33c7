package catalogue

import "hash/fnv"

// Stream says which random numbers a directive draws. Nothing in it changes with the prose or the language.
type Stream struct {
	// Name is the directive's id. It is empty for a lesson's first simulate, which draws as if it had seed=1.
	Name string
	// Variant is the number of a homework's variant. The first draws as a lesson without variants does.
	Variant int
}

// seedIn is the seed for the numbers that the directive gives out as random. It is that of the stream or, so that
// two directives can share their numbers, the author's.
func (m *authorsModel) seedIn(s Stream) uint64 {
	seed := uint64(m.seed)
	if !m.hasSeed && s.Name != "" {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(s.Name)) // a hash takes every write
		seed = hash.Sum64() | 1<<63       // no author's seed is so large
	}
	return seed ^ uint64(max(s.Variant, 1)-1)<<32
}
