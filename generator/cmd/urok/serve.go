package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"

	"urok/generator/internal/publish/preview"
	"urok/generator/internal/publish/site"
)

const (
	loopback    = "127.0.0.1"
	defaultPort = 1313
	sparePorts  = 100
)

type serveCommand struct {
	courseDir
	Addr string `placeholder:"HOST:PORT" help:"Listen here, rather than on 127.0.0.1:1313 or the next free port."`
	Poll bool   `help:"Look for changes five times a second, for network drives and mounts that give no events."`
	Open bool   `help:"Open the preview in your browser."`
}

func (c *serveCommand) Run(ctx context.Context, w *workspace) error {
	host, port, spare, err := c.address()
	if err != nil {
		return err
	}
	if _, err := w.root.Lstat("content"); errors.Is(err, fs.ErrNotExist) {
		return report(w.load(ctx, site.Options{}).Problems()) // the wrong folder, which no edit will mend
	}
	server, err := preview.New(w.root, w.engine, preview.Options{Poll: c.Poll, Host: host, Log: os.Stderr})
	if err != nil {
		return err
	}
	listener, err := preview.Listen(host, port, spare)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}

	url := tellAddress(host, port, listener.Addr().(*net.TCPAddr))
	if c.Open {
		go openInBrowser(url)
	}
	return server.Serve(ctx, listener)
}

// address allows spare ports only by default: whoever names a port expects to find the preview there.
func (c *serveCommand) address() (host string, port, spare int, err error) {
	if c.Addr == "" {
		return loopback, defaultPort, sparePorts, nil
	}
	host, digits, _ := net.SplitHostPort(c.Addr) // a failure leaves no digits
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return "", 0, 0, usagef("--addr: %q is not a host and a port, such as 127.0.0.1:8080", c.Addr)
	}
	return cmp.Or(host, loopback), int(number), 0, nil
}

// tellAddress says where the preview is, and returns its URL.
func tellAddress(host string, wanted int, got *net.TCPAddr) string {
	if wanted != 0 && got.Port != wanted {
		fmt.Printf("Port %d is busy, so the preview takes %d.\n", wanted, got.Port)
	}
	if got.IP.IsUnspecified() {
		host = loopback
	}
	url := "http://" + net.JoinHostPort(host, strconv.Itoa(got.Port)) + "/"
	fmt.Printf("Previewing at %s (Ctrl-C stops)\n", url)
	if !got.IP.IsLoopback() {
		fmt.Println("Anyone on your network can read the course, drafts included.")
	}
	return url
}

func openInBrowser(url string) {
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := opener.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "urok: cannot open a browser:", err)
	}
}
