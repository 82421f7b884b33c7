package tex

import (
	"sync"
	"time"
)

// watchdogChecks is how many times a watchdog looks at the clock before its limit can be reached.
const watchdogChecks = 50

// A watchdog interrupts work that has used up its processor time. A limit on elapsed time would
// fail trivial formulas whenever the process is suspended, the laptop sleeps or the machine is busy.
type watchdog struct {
	interval  time.Duration
	interrupt func()

	mu      sync.Mutex
	timer   *time.Timer   // nil once stopped
	left    time.Duration // of the limit
	checked time.Duration // the process's processor time at the last check
}

func startWatchdog(limit time.Duration, interrupt func()) *watchdog {
	w := &watchdog{interval: limit / watchdogChecks, interrupt: interrupt, left: limit, checked: processorTime()}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(w.interval, w.check)
	return w
}

func (w *watchdog) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		return
	}
	// The process's time includes other goroutines' work. Ours runs on one core, so it took one interval at most.
	now := processorTime()
	w.left -= min(now-w.checked, w.interval)
	w.checked = now
	if w.left <= 0 {
		w.interrupt()
	}
	w.timer.Reset(w.interval)
}

// stop reports whether the limit was reached. No interrupt comes after it.
func (w *watchdog) stop() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer.Stop()
	w.timer = nil
	return w.left <= 0
}
