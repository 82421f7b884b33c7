// Package clock is where a build asks the time, so that a cache of builds knows when its entry runs out.
package clock

import (
	"maps"
	"sync"
	"time"
)

// Answers holds whether each date, in seconds since 1970, had passed when it was first asked about.
type Answers map[int64]bool

var (
	mu    sync.Mutex
	given = Answers{}
)

// Passed reports whether a date lies in the past, to the second.
func Passed(date time.Time) bool {
	mu.Lock()
	defer mu.Unlock()
	passed := date.Unix() <= time.Now().Unix()
	if _, asked := given[date.Unix()]; !asked {
		given[date.Unix()] = passed
	}
	return passed
}

// Given returns the answers that [Passed] has given in this process.
func Given() Answers {
	mu.Lock()
	defer mu.Unlock()
	return maps.Clone(given)
}

// Hold reports whether each answer would be the same now.
func (a Answers) Hold() bool {
	for date, passed := range a {
		if passed != (date <= time.Now().Unix()) {
			return false
		}
	}
	return true
}
