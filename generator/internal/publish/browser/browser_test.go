//go:build unix

package browser

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func script(t *testing.T, name, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFind(t *testing.T) {
	edge, own := script(t, "microsoft-edge", ""), script(t, "own", "")
	t.Setenv("PATH", filepath.Dir(edge))
	for setting, want := range map[string]string{"": edge, own: own, "microsoft-edge": edge} {
		t.Setenv("UROK_BROWSER", setting)
		if got, err := Find(); got != want || err != nil {
			t.Errorf("with UROK_BROWSER=%q: %q, %v; want %q", setting, got, err, want)
		}
	}
	t.Setenv("UROK_BROWSER", own+"-missing")
	if _, err := Find(); err == nil || !strings.Contains(err.Error(), "UROK_BROWSER") ||
		!strings.Contains(err.Error(), "own-missing") {
		t.Errorf("a wrong setting gives %v", err)
	}
}

// startFake runs a script that starts a child and then runs last. It returns Start's error once neither is left.
func startFake(ctx context.Context, t *testing.T, last string, started func()) error {
	t.Helper()
	// Reading a pipe ends when every process that holds it has ended.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	path := script(t, "fake", "exec 5>'"+pipe+"'\nsleep 600 3<&- 4>&- &\n"+last)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if held, err := os.Open(pipe); err == nil {
			started()
			_, _ = io.Copy(io.Discard, held)
			held.Close()
		}
	}()

	_, _, err := Start(ctx, path)
	select {
	case <-ended:
	case <-time.After(time.Minute):
		t.Error("a process is left")
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
	return err
}

func TestCrashedBrowser(t *testing.T) {
	err := startFake(t.Context(), t, "echo libnss3.so is missing >&2; exit 1", func() {})
	if err == nil || !strings.Contains(err.Error(), "libnss3.so is missing") {
		t.Errorf("the error does not give the browser's reason: %v", err)
	}
}

func TestHungBrowser(t *testing.T) {
	defer func(was time.Duration) { startLimit = was }(startLimit)
	startLimit = 2 * time.Second
	if err := startFake(t.Context(), t, "wait", func() {}); err == nil ||
		!strings.Contains(err.Error(), "no answer in 2s") {
		t.Errorf("got %v", err)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := startFake(ctx, t, "wait", cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSandboxIsOffOnlyForRoot(t *testing.T) {
	err := startFake(t.Context(), t, `echo "$@"; exit 1`, func() {})
	if err == nil || !strings.Contains(err.Error(), "--headless") ||
		strings.Contains(err.Error(), "--no-sandbox") != (os.Geteuid() == 0) {
		t.Errorf("user %d: %v", os.Geteuid(), err)
	}
}
