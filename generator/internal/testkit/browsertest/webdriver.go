package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"testing"
	"time"

	"urok/generator/internal/publish/browser"
)

// Window is a browser's window, driven by WebDriver. Each method fails the test if the browser does.
type Window struct {
	t       testing.TB
	session string // its URL
}

// object is a JSON object of the WebDriver protocol.
type object map[string]any

// startProgram runs a program, with a home of its own, until the test ends. It returns the program's output.
func startProgram(t testing.TB, env []string, name string, args ...string) io.Reader {
	t.Helper()
	// The test's own context would end before the session can be closed.
	ctx, stop := context.WithCancel(context.Background())
	program := exec.CommandContext(ctx, name, args...)
	browser.Isolate(program)
	home := t.TempDir()
	program.Env = append(append(os.Environ(), "HOME="+home, "TMPDIR="+home), env...)
	out, err := program.StdoutPipe()
	if err == nil {
		err = program.Start()
	}
	t.Cleanup(func() {
		stop()
		_ = program.Wait() // it was killed
	})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// openWindow starts a session of the driver at an address, until the test ends.
func openWindow(t testing.TB, driver string, capabilities object) *Window {
	t.Helper()
	w := &Window{t: t, session: driver + "/session"}
	var started struct{ SessionID string }
	w.post("", object{"capabilities": object{"alwaysMatch": capabilities}}, &started)
	w.session += "/" + started.SessionID
	t.Cleanup(func() { _ = w.send(http.MethodDelete, "", nil, nil) }) // a browser that crashed has ended already
	return w
}

func (w *Window) send(method, command string, parameters object, result any) error {
	body, err := json.Marshal(parameters)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, w.session+command, bytes.NewReader(body))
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

func (w *Window) post(command string, parameters object, result any) {
	w.t.Helper()
	if err := w.send(http.MethodPost, command, parameters, result); err != nil {
		w.t.Fatal(err)
	}
}

// Open loads a page and its fonts.
func (w *Window) Open(url string) {
	w.t.Helper()
	w.post("/url", object{"url": url}, nil)
	w.Wait(`document.body.offsetHeight >= 0 && document.fonts.status === "loaded"`)
}

// Resize sets the width of the window.
func (w *Window) Resize(width int) {
	w.t.Helper()
	w.post("/window/rect", object{"width": width, "height": 900}, nil)
}

// Strings returns the list that a JavaScript expression gives.
func (w *Window) Strings(expression string) []string {
	w.t.Helper()
	var list []string
	w.post("/execute/sync", object{"script": "return " + expression, "args": []any{}}, &list)
	return list
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations and exceptions.
func (w *Window) Wait(condition string) {
	w.t.Helper()
	script := object{"script": "return Boolean(" + condition + ")", "args": []any{}}
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		var holds bool
		err := w.send(http.MethodPost, "/execute/sync", script, &holds)
		if holds {
			return
		}
		if time.Now().After(deadline) {
			w.t.Fatalf("this never held: %s (last error: %v)", condition, err)
		}
	}
}

// Click clicks the first match of a selector with the mouse.
func (w *Window) Click(selector string) {
	w.t.Helper()
	w.post(w.element(selector)+"/click", object{}, nil)
}

// Type focuses the first match of a selector and presses keys, which are as WebDriver codes them.
func (w *Window) Type(selector, keys string) {
	w.t.Helper()
	w.post(w.element(selector)+"/value", object{"text": keys}, nil)
}

func (w *Window) element(selector string) string {
	w.t.Helper()
	var found struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
	}
	w.post("/element", object{"using": "css selector", "value": selector}, &found)
	return "/element/" + found.ID
}
