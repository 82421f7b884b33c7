package tex

import (
	"testing"
	"testing/synctest"
	"time"
)

// In a bubble the clock runs while the process does next to no work, as it does during a suspension.
func TestTimeWithoutWorkDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startWatchdog(5*time.Second, func() { t.Error("interrupted") })
		time.Sleep(time.Minute)
		if w.stop() {
			t.Error("a minute of waiting reaches the limit")
		}
	})
}
