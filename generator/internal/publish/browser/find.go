// Package browser finds the user's Chromium, Chrome or Edge and runs it
// without a window, leaving nothing behind.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotFound means that no browser is installed in a usual place.
var ErrNotFound = errors.New(
	"no browser found: install Chromium, Google Chrome or Microsoft Edge, or set UROK_BROWSER to the path of one",
)

// Find returns the program that UROK_BROWSER names, or else the first browser
// in the usual places.
func Find() (string, error) {
	if name := os.Getenv("UROK_BROWSER"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf(
				"UROK_BROWSER is %q, which cannot be run (%w): set it to the path of Chromium, Google Chrome or Microsoft Edge",
				name,
				errors.Unwrap(err),
			)
		}
		return path, nil
	}
	for _, name := range usualPlaces(runtime.GOOS) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotFound
}

// usualPlaces lists names to look up in PATH, then installers' default paths.
func usualPlaces(goos string) []string {
	places := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"microsoft-edge", "microsoft-edge-stable", "msedge",
	}
	switch goos {
	case "darwin":
		for _, folder := range []string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")} {
			for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
				places = append(places, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				places = append(places, os.Getenv(folder)+`\`+program)
			}
		}
	default:
		places = append(places, "/snap/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge")
	}
	return places
}
