package browsertest

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// StartFirefox runs the Firefox that is installed, with geckodriver, in the folder UROK_FIREFOX or else in folder,
// until the test ends. Without one it skips the test, or fails it where CI is set.
func StartFirefox(t testing.TB, folder string) *Window {
	t.Helper()
	bin, err := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("UROK_FIREFOX"), folder), "bin"))
	if err == nil {
		_, err = os.Stat(filepath.Join(bin, "geckodriver"))
	}
	skipWithout(t, "Firefox 115, which .ci/run installs", err)

	out := startProgram(t, nil, filepath.Join(bin, "geckodriver"), "--port", "0", "--websocket-port", "0")
	line, err := bufio.NewReader(out).ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), "Listening on ")
	if !ok {
		t.Fatalf("geckodriver said %q (%v)", line, err)
	}
	go func() { _, _ = io.Copy(io.Discard, out) }() // a full pipe would stop it
	return openWindow(t, "http://"+address, object{"moz:firefoxOptions": object{
		"binary": filepath.Join(bin, "FirefoxApp", "firefox"), "args": []string{"-headless"}, "prefs": offline(t),
	}})
}

// offline are the preferences that send all but loopback to a proxy of the test's own, which refuses.
func offline(t testing.TB) object {
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	address := proxy.Listener.Addr().(*net.TCPAddr)
	return object{
		"network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.http": address.IP.String(), "network.proxy.http_port": address.Port,
		"network.proxy.ssl": address.IP.String(), "network.proxy.ssl_port": address.Port,
		"network.dns.disabled": true, "network.trr.mode": 5, "network.connectivity-service.enabled": false,
	}
}
