package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// startLimit is how long a browser may take to open its first tab.
var startLimit = 30 * time.Second

// Start runs the browser at path with an empty profile, and returns a chromedp
// context with one tab open. The caller must call stop, which ends the browser
// with all its processes and removes its files.
func Start(ctx context.Context, path string) (browserCtx context.Context, stop func(), err error) {
	profile, err := os.MkdirTemp("", "urok-browser-")
	if err != nil {
		return nil, nil, err
	}
	var process *exec.Cmd
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		// Edge may otherwise start itself again as another process, and the first one's exit looks like a crash.
		chromedp.Flag("edge-skip-compat-layer-relaunch", true),
		// Even without a window, the browser would spend a second of each tab on the pages behind its address bar.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"),
		// urok and its tests need no other host, whatever a page or the browser itself would like.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
		// Hinting would make the width of a word depend on the machine's settings.
		chromedp.Flag("font-render-hinting", "none"),
		// The sandbox protects every user but root, for whom it cannot start.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
			process = cmd
			Isolate(cmd)
		}),
	)
	ctx, cancel := context.WithCancelCause(ctx)
	allocatorCtx, wait := chromedp.NewExecAllocator(ctx, options...)
	browserCtx, closeTab := chromedp.NewContext(allocatorCtx, chromedp.WithErrorf(func(string, ...any) {}))
	stop = sync.OnceFunc(func() {
		cancel(nil)
		if process != nil && process.Process != nil {
			_ = killGroup(process.Process) // a browser that crashed may have left children
		}
		closeTab()
		wait()
		removeProfile(profile)
	})

	watchdog := Watch(startLimit, func() { cancel(fmt.Errorf("no answer in %v", startLimit)) })
	err = chromedp.Do(browserCtx)
	watchdog.Stop()
	if cause := context.Cause(ctx); cause != nil {
		err = cause
	} else if errors.Is(err, context.Canceled) {
		err = errors.New("it exited")
	}
	if err != nil {
		stop()
		return nil, nil, fmt.Errorf("the browser %s did not start: %w", path, err)
	}
	return browserCtx, stop, nil
}

// removeProfile also removes the folder of the browser's socket, which the
// profile links to and which a killed browser leaves among the temporary files.
func removeProfile(profile string) {
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		for _, name := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
			_ = os.Remove(name)
		}
	}
	// Windows keeps the files of a dying process locked for a moment.
	for deadline := time.Now().Add(5 * time.Second); os.RemoveAll(profile) != nil && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
}
