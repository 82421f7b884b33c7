package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long one step may take. It is only ever spent by a test that fails.
const patience = time.Minute

// Tab is a page in the shared browser. Each method fails the test if the browser does.
// Tabs share the storage of an origin, so a test that stores anything needs a server of its own.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// NewTab opens an empty tab of 1280 by 800 pixels until the test ends. An uncaught exception in it fails the test.
func NewTab(t testing.TB) *Tab {
	t.Helper()
	var (
		mu     sync.Mutex
		thrown []string
	)
	ctx, closeTab := chromedp.NewContext(sharedBrowser(t), chromedp.WithListener(func(event any) {
		if e, ok := event.(*runtime.EventExceptionThrown); ok {
			mu.Lock()
			defer mu.Unlock()
			thrown = append(thrown,
				fmt.Sprintf("%s: %v", e.ExceptionDetails.URL, &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}))
		}
	}))
	t.Cleanup(func() {
		closeTab()
		mu.Lock()
		defer mu.Unlock()
		for _, exception := range thrown {
			t.Errorf("uncaught exception in %s", exception)
		}
	})
	// The tab lives as long as the context of its first action, so that one has no deadline.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)); err != nil {
		t.Fatal(err)
	}
	tab := &Tab{t, ctx}
	// Tabs of parallel tests would otherwise take the focus from one another.
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return tab
}

// Context is the tab's chromedp context.
func (tab *Tab) Context() context.Context { return tab.ctx }

// Run runs an action and returns its result.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := try(tab, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Call sends a command of the DevTools protocol.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Do runs actions in order.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(actions...))
}

// Open loads a page and its fonts.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
	tab.Wait(`document.readyState === "complete" && document.body.offsetHeight >= 0 && document.fonts.status === "loaded"`)
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
// With args, the expression is a format in which each %s stands for one of them as a JavaScript literal.
func Eval[T any](tab *Tab, expression string, args ...any) T {
	tab.t.Helper()
	expression = tab.fill(expression, args)
	result, err := try(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%.300s: %v", expression, err)
	}
	return result
}

// Exec is Eval without a result.
func (tab *Tab) Exec(script string, args ...any) {
	tab.t.Helper()
	Eval[chromedp.Void](tab, script, args...)
}

// Leave is Exec for a script that navigates away. The page may be gone before the browser has answered, which it
// reports as a server error, so the caller must wait for the page that it expects.
func (tab *Tab) Leave(script string, args ...any) {
	tab.t.Helper()
	const serverError = -32000
	script = tab.fill(script, args)
	_, err := try(tab, chromedp.Evaluate[chromedp.Void](script))
	if refusal, ok := errors.AsType[*cdproto.Error](err); ok && refusal.Code == serverError {
		return
	}
	if err != nil {
		tab.t.Fatalf("%.300s: %v", script, err)
	}
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations and exceptions. args are as for Eval.
func (tab *Tab) Wait(condition string, args ...any) {
	tab.t.Helper()
	condition = tab.fill(condition, args)
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		holds, err := try(tab, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			location, _ := try(tab, chromedp.Location()) // only for the message
			tab.t.Fatalf("at %s, this never held: %s (last error: %v)", location, condition, err)
		}
	}
}

func (tab *Tab) fill(format string, args []any) string {
	tab.t.Helper()
	if len(args) == 0 {
		return format
	}
	literals := make([]any, len(args))
	for i, arg := range args {
		literal, err := json.Marshal(arg)
		if err != nil {
			tab.t.Fatal(err)
		}
		literals[i] = literal
	}
	return fmt.Sprintf(format, literals...)
}
