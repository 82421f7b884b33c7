package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// serveIn prepares "urok serve" in a new course of one lesson. TestMain has put urok on the PATH.
func serveIn(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, "urok", append([]string{"serve"}, args...)...)
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), "UROK_CACHE="+t.TempDir())
	lessons := filepath.Join(command.Dir, "content", "ru")
	if err := os.MkdirAll(lessons, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(lessons, "a.md"), []byte("Served."), 0o644); err != nil {
		t.Fatal(err)
	}
	return command
}

func TestServeOpensAndEndsOnCtrlC(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this test needs signals and a shell")
	}
	command, bin := serveIn(t, "--addr", ":0", "--open", "--poll"), t.TempDir()
	for _, opener := range []string{"xdg-open", "open"} {
		const script = "#!/bin/sh\necho \"$1\" > \"$0.url\"\n"
		if err := os.WriteFile(filepath.Join(bin, opener), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	command.Env = append(command.Env, "PATH="+bin)
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if url == "" {
		t.Fatalf("the first line is %q", line)
	}

	page, err := http.Get(url + "ru/a/")
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if body, _ := io.ReadAll(page.Body); !strings.Contains(string(body), "Served.") {
		t.Errorf("the page is %s", body)
	}
	for opened, deadline := []byte(nil), time.Now().Add(time.Minute); string(opened) != url+"\n"; time.Sleep(5 * time.Millisecond) {
		if names, _ := filepath.Glob(filepath.Join(bin, "*.url")); len(names) > 0 {
			opened, _ = os.ReadFile(names[0])
		}
		if time.Now().After(deadline) {
			t.Fatalf("the browser opened %q", opened)
		}
	}

	// An open tab must not keep the server waiting.
	events, err := http.Get(url + ".urok/events")
	if err != nil {
		t.Fatal(err)
	}
	defer events.Body.Close()
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}

func TestServeRefuses(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"--addr", busy.Addr().String()}, exitFailed, "choose another address with --addr"},
		{[]string{"--addr", "8080"}, exitUsage, "is not a host and a port"},
		{[]string{"--addr", "127.0.0.1:70000"}, exitUsage, "is not a host and a port"},
		{[]string{"--addr", ":0", "content"}, exitFailed, "this is not a course"},
	} {
		command := serveIn(t, c.args...)
		said, _ := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != c.status || !strings.Contains(string(said), c.says) {
			t.Errorf("serve %v exits with %d, saying %s", c.args, status, said)
		}
	}
}

func Example_tellAddress() {
	tellAddress(loopback, defaultPort, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1314})
	// Output:
	// Port 1313 is busy, so the preview takes 1314.
	// Previewing at http://127.0.0.1:1314/ (Ctrl-C stops)
}
