// Package browsertest drives pages in Chromium for tests, and in an old Firefox for a smoke test.
//
// The tests of a package share one browser, which their TestMain ends:
//
//	func TestMain(m *testing.M) {
//		defer browsertest.Stop()
//		m.Run()
//	}
package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"urok/generator/internal/publish/browser"
)

var shared struct {
	sync.Mutex
	ctx  context.Context
	stop func()
}

// Require returns the browser's path. Without one it skips the test, or fails it where CI is set.
func Require(t testing.TB) string {
	t.Helper()
	path, err := browser.Find()
	skipWithout(t, "a browser", err)
	return path
}

// skipWithout skips the test if err says that what it needs is missing, or fails it where CI is set.
func skipWithout(t testing.TB, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI is set, so this test may not be skipped: %v", err)
	} else if err != nil {
		t.Skipf("this test needs %s: %v", what, err)
	}
}

func sharedBrowser(t testing.TB) context.Context {
	t.Helper()
	path := Require(t)
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx == nil {
		ctx, stop, err := browser.Start(context.Background(), path)
		if err != nil {
			t.Fatal(err)
		}
		shared.ctx, shared.stop = ctx, stop
	}
	return shared.ctx
}

// Stop ends the shared browser, if a test started it.
func Stop() {
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx != nil {
		shared.stop()
		shared.ctx = nil
	}
}
