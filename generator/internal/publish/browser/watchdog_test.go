package browser

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestWatchdogCountsFromTheLastReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var expired atomic.Bool
		w := Watch(time.Minute, func() { expired.Store(true) })
		defer w.Stop()
		time.Sleep(50 * time.Second)
		w.Reset()
		if time.Sleep(55 * time.Second); expired.Load() {
			t.Error("it expired within the limit")
		}
		if time.Sleep(10 * time.Second); !expired.Load() {
			t.Error("it did not expire")
		}
	})
}
