package browser

import (
	"sync"
	"sync/atomic"
	"time"
)

// A Watchdog gives up on a browser that does not answer. It counts the ticks that it sees rather than read the clock,
// so the time for which urok was suspended does not count.
type Watchdog struct {
	ticks atomic.Int64
	// Stop ends the watch.
	Stop func()
}

const ticksPerLimit = 100

// Watch calls expire once limit has passed since the last [Watchdog.Reset].
func Watch(limit time.Duration, expire func()) *Watchdog {
	stopped := make(chan struct{})
	w := &Watchdog{Stop: sync.OnceFunc(func() { close(stopped) })}
	go func() {
		ticker := time.NewTicker(limit / ticksPerLimit)
		defer ticker.Stop()
		for w.ticks.Add(1) <= ticksPerLimit {
			select {
			case <-ticker.C:
			case <-stopped:
				return
			}
		}
		expire()
	}()
	return w
}

// Reset starts the count anew.
func (w *Watchdog) Reset() { w.ticks.Store(0) }
