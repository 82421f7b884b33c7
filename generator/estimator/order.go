package estimator

import "math"

// keyed is a value, as bits whose order is the value's, with its place in a list.
type keyed struct {
	key   uint64
	place int
}

// risingOrder lists the places of the values from the least to the greatest. It is a radix sort, which takes a fifth
// of the time of comparisons on draws. A large model sorts those of each unknown several times.
func risingOrder(values []float64) []int {
	from, to := make([]keyed, len(values)), make([]keyed, len(values))
	for i, x := range values {
		bits := math.Float64bits(x)
		from[i] = keyed{bits ^ (uint64(int64(bits)>>63) | 1<<63), i}
	}
	for shift := 0; shift < 64; shift += 8 {
		var starts [257]int
		for _, item := range from {
			starts[int(uint8(item.key>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, item := range from {
			digit := uint8(item.key >> shift)
			to[starts[digit]] = item
			starts[digit]++
		}
		from, to = to, from
	}
	places := make([]int, len(values))
	for i, item := range from {
		places[i] = item.place
	}
	return places
}

// elementsAt is the items at the given places.
func elementsAt[T any](items []T, places []int) []T {
	ordered := make([]T, len(places))
	for i, place := range places {
		ordered[i] = items[place]
	}
	return ordered
}
