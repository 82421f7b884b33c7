package translation

import (
	"slices"
	"sort"
)

const (
	none = -1
	// window is the side of the largest table that matching fills, which keeps its cost linear.
	window = 128
)

// matcher pairs two sequences in order, for the highest total score.
type matcher struct {
	score func(i, j int) int // 0 forbids the pair
	pairs [][2]int
	table []int
}

// match lists every index of a and of b once, in order, beside its partner or none.
// Long sequences are first cut at the keys that occur once in each; the zero value is no key.
func match[K comparable](a, b []K, score func(i, j int) int) [][2]int {
	m := &matcher{score: score, table: make([]int, (min(len(a), window)+1)*(min(len(b), window)+1))}
	var from [2]int
	if len(a) > window || len(b) > window {
		for _, anchor := range longestRising(uniquePairs(a, b)) {
			m.matchBetween(from, anchor)
			m.pairs = append(m.pairs, anchor)
			from = [2]int{anchor[0] + 1, anchor[1] + 1}
		}
	}
	m.matchBetween(from, [2]int{len(a), len(b)})
	return m.pairs
}

// matchBetween matches the elements from one pair of indices up to another, a window at a time.
func (m *matcher) matchBetween(from, to [2]int) {
	for from != to {
		rows, columns := min(to[0]-from[0], window), min(to[1]-from[1], window)
		m.fill(from, rows, columns)
		// Matches near the end of a window cannot see what follows it, so its second half is left to the next window.
		reach := window / 2
		if from[0]+rows == to[0] && from[1]+columns == to[1] {
			reach = window + 1
		}
		best := func(i, j int) int { return m.table[i*(columns+1)+j] }
		i, j := 0, 0
		for (i < rows || j < columns) && max(i, j) < reach {
			a, b := from[0]+i, from[1]+j
			switch {
			case i < rows && j < columns && m.score(a, b) > 0 && best(i, j) == m.score(a, b)+best(i+1, j+1):
				i, j = i+1, j+1
			case j == columns || i < rows && best(i, j) == best(i+1, j):
				i, b = i+1, none
			default:
				j, a = j+1, none
			}
			m.pairs = append(m.pairs, [2]int{a, b})
		}
		from = [2]int{from[0] + i, from[1] + j}
	}
}

// fill sets each cell to the best score of what lies after it.
func (m *matcher) fill(from [2]int, rows, columns int) {
	stride := columns + 1
	clear(m.table[:(rows+1)*stride])
	for i := rows - 1; i >= 0; i-- {
		row, below := m.table[i*stride:], m.table[(i+1)*stride:]
		for j := columns - 1; j >= 0; j-- {
			row[j] = max(row[j+1], below[j], below[j+1]+m.score(from[0]+i, from[1]+j))
		}
	}
}

// uniquePairs pairs the keys that occur once in a and once in b.
func uniquePairs[K comparable](a, b []K) [][2]int {
	var noKey K
	inA, inB := uniqueIndex(a), uniqueIndex(b)
	var pairs [][2]int
	for i, key := range a {
		if j, found := inB[key]; key != noKey && found && j != none && inA[key] != none {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	return pairs
}

// uniqueIndex maps a key to its index, or to none if it repeats.
func uniqueIndex[K comparable](keys []K) map[K]int {
	index := map[K]int{}
	for i, key := range keys {
		if _, repeated := index[key]; repeated {
			index[key] = none
		} else {
			index[key] = i
		}
	}
	return index
}

// longestRising is the longest subsequence whose second indices rise, by patience sorting.
func longestRising(pairs [][2]int) [][2]int {
	tails, previous := []int{none}, make([]int, len(pairs))
	for k, pair := range pairs {
		length := sort.Search(len(tails)-1, func(t int) bool { return pairs[tails[t+1]][1] > pair[1] })
		previous[k] = tails[length]
		if length+1 == len(tails) {
			tails = append(tails, k)
		}
		tails[length+1] = k
	}
	var rising [][2]int
	for k := tails[len(tails)-1]; k != none; k = previous[k] {
		rising = append(rising, pairs[k])
	}
	slices.Reverse(rising)
	return rising
}

// pairOff pairs the elements of two lists in any order: those with equal first keys, then of the rest those with
// equal second keys, and so on. Equal keys pair in order, and "" is no key. It returns what is left too.
func pairOff[T any](lists [2][]T, keys ...func(T) string) (pairs [][2]T, rest [2][]T) {
	for _, key := range keys {
		waiting, taken := map[string][]int{}, make([]bool, len(lists[1]))
		for j, element := range lists[1] {
			k := key(element)
			waiting[k] = append(waiting[k], j)
		}
		rest = [2][]T{}
		for _, element := range lists[0] {
			k := key(element)
			if k == "" || len(waiting[k]) == 0 {
				rest[0] = append(rest[0], element)
				continue
			}
			j := waiting[k][0]
			pairs = append(pairs, [2]T{element, lists[1][j]})
			waiting[k], taken[j] = waiting[k][1:], true
		}
		for j, element := range lists[1] {
			if !taken[j] {
				rest[1] = append(rest[1], element)
			}
		}
		lists = rest
	}
	return pairs, rest
}

// pairInOrder pairs the elements of each group of two lists by their order. Only where one list has more of them does
// the hint, which is likely equal in a pair, decide which are left over.
func pairInOrder[T any, G comparable](lists [2][]T, group func(T) G, hint func(T) string) (pairs [][2]T, rest [2][]T) {
	members := map[G][2][]T{}
	for side, list := range lists {
		for _, element := range list {
			both := members[group(element)]
			both[side] = append(both[side], element)
			members[group(element)] = both
		}
	}
	for _, element := range slices.Concat(lists[0], lists[1]) {
		both := members[group(element)]
		delete(members, group(element))
		score := func(i, j int) int {
			const scorePair = window + 1 // one more pair outweighs all hints
			if hint(both[0][i]) == hint(both[1][j]) {
				return scorePair + 1
			}
			return scorePair
		}
		for _, row := range match(make([]string, len(both[0])), make([]string, len(both[1])), score) {
			if side := onlySide(row); side != none {
				rest[side] = append(rest[side], both[side][row[side]])
			} else {
				pairs = append(pairs, [2]T{both[0][row[0]], both[1][row[1]]})
			}
		}
	}
	return pairs, rest
}
