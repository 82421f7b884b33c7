package browsertest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/publish/browser"
)

// Firefox is a window of an old Firefox, driven by WebDriver. Each method fails the test if the browser does.
type Firefox struct {
	t       testing.TB
	session string // its URL
}

// StartFirefox runs the Firefox that is installed, with geckodriver, in the folder UROK_FIREFOX or else in folder,
// until the test ends. Without one it skips the test, or fails it where CI is set.
func StartFirefox(t testing.TB, folder string) *Firefox {
	t.Helper()
	bin, err := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("UROK_FIREFOX"), folder), "bin"))
	if err == nil {
		_, err = os.Stat(filepath.Join(bin, "geckodriver"))
	}
	skipWithout(t, "Firefox 115, which .ci/run installs", err)

	f := &Firefox{t: t, session: startDriver(t, bin) + "/session"}
	var started struct{ SessionID string }
	f.post("", object{"capabilities": object{"alwaysMatch": object{"moz:firefoxOptions": object{
		"binary": filepath.Join(bin, "FirefoxApp", "firefox"), "args": []string{"-headless"}, "prefs": offline(t),
	}}}}, &started)
	f.session += "/" + started.SessionID
	t.Cleanup(func() { _ = f.send(http.MethodDelete, "", nil, nil) }) // a browser that crashed has ended already
	return f
}

// object is a JSON object of the WebDriver protocol.
type object map[string]any

// startDriver returns the address of a new geckodriver.
func startDriver(t testing.TB, bin string) string {
	t.Helper()
	// The test's own context would end before the session can be closed.
	ctx, stop := context.WithCancel(context.Background())
	driver := exec.CommandContext(ctx, filepath.Join(bin, "geckodriver"), "--port", "0", "--websocket-port", "0")
	browser.Isolate(driver)
	home := t.TempDir()
	driver.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	out, err := driver.StdoutPipe()
	if err == nil {
		err = driver.Start()
	}
	t.Cleanup(func() {
		stop()
		_ = driver.Wait() // it was killed
	})
	if err != nil {
		t.Fatal(err)
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), "Listening on ")
	if !ok {
		t.Fatalf("geckodriver said %q (%v)", line, err)
	}
	go func() { _, _ = io.Copy(io.Discard, out) }() // a full pipe would stop it
	return "http://" + address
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

func (f *Firefox) send(method, command string, parameters object, result any) error {
	body, err := json.Marshal(parameters)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, f.session+command, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %.500s", command, body)
	}
	return json.Unmarshal(body, &struct{ Value any }{result})
}

func (f *Firefox) post(command string, parameters object, result any) {
	f.t.Helper()
	if err := f.send(http.MethodPost, command, parameters, result); err != nil {
		f.t.Fatal(err)
	}
}

// Open loads a page and its fonts.
func (f *Firefox) Open(url string) {
	f.t.Helper()
	f.post("/url", object{"url": url}, nil)
	f.Wait(`document.body.offsetHeight >= 0 && document.fonts.status === "loaded"`)
}

// Resize sets the width of the window.
func (f *Firefox) Resize(width int) {
	f.t.Helper()
	f.post("/window/rect", object{"width": width, "height": 900}, nil)
}

// Strings returns the list that a JavaScript expression gives.
func (f *Firefox) Strings(expression string) []string {
	f.t.Helper()
	var list []string
	f.post("/execute/sync", object{"script": "return " + expression, "args": []any{}}, &list)
	return list
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations and exceptions.
func (f *Firefox) Wait(condition string) {
	f.t.Helper()
	script := object{"script": "return Boolean(" + condition + ")", "args": []any{}}
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		var holds bool
		err := f.send(http.MethodPost, "/execute/sync", script, &holds)
		if holds {
			return
		}
		if time.Now().After(deadline) {
			f.t.Fatalf("this never held: %s (last error: %v)", condition, err)
		}
	}
}

// Click clicks the first match of a selector with the mouse.
func (f *Firefox) Click(selector string) {
	f.t.Helper()
	f.post(f.element(selector)+"/click", object{}, nil)
}

// Type focuses the first match of a selector and presses keys, which are as WebDriver codes them.
func (f *Firefox) Type(selector, keys string) {
	f.t.Helper()
	f.post(f.element(selector)+"/value", object{"text": keys}, nil)
}

func (f *Firefox) element(selector string) string {
	f.t.Helper()
	var found struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
	}
	f.post("/element", object{"using": "css selector", "value": selector}, &found)
	return "/element/" + found.ID
}
