package browsertest

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// StartWebKit runs WebKitGTK's small browser, on a screen of its own, until the test ends.
// Without Debian's webkit2gtk-driver and xvfb it skips the test, or fails it where CI is set.
func StartWebKit(t testing.TB) *Window {
	t.Helper()
	driver, noDriver := exec.LookPath("WebKitWebDriver")
	server, noServer := exec.LookPath("Xvfb")
	skipWithout(t, "webkit2gtk-driver and xvfb, which .ci/run installs", cmp.Or(noDriver, noServer))

	screen := startProgram(t, nil, server, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp")
	number, err := bufio.NewReader(screen).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	address := freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	env := []string{"DISPLAY=:" + strings.TrimSpace(number), "GDK_BACKEND=x11", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	out := startProgram(t, env, driver, "--port="+port)
	go func() { _, _ = io.Copy(io.Discard, out) }() // a full pipe would stop it

	// This driver does not say when it listens.
	probe := &Window{t: t, session: "http://" + address}
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		if err := probe.send(http.MethodGet, "/status", nil, nil); err == nil {
			return openWindow(t, probe.session, object{})
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
