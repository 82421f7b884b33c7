package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const mainPackage = "./generator/cmd/urok"

type target struct{ goos, goarch string }

// release returns the target's archive and its file name.
func (t target) release(version string) (name string, archive []byte, err error) {
	scratch, err := os.MkdirTemp("", "urok-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)

	program, extension, pack := "urok", ".tar.gz", packTar
	if t.goos == "windows" {
		program, extension, pack = "urok.exe", ".zip", packZip
	}
	files, err := t.licences()
	if err != nil {
		return "", nil, err
	}
	manual, _ := filepath.Glob("*.md") // only a bad pattern fails
	for _, path := range append(manual, "docs") {
		if err := files.add(path, path); err != nil {
			return "", nil, err
		}
	}
	files[program] = filepath.Join(scratch, program)
	_, err = t.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o",
		files[program], mainPackage)
	if err != nil {
		return "", nil, err
	}

	folder := strings.Join([]string{"urok", version, t.goos, t.goarch}, "-")
	members, err := files.read(folder, program)
	if err != nil {
		return "", nil, err
	}
	archive, err = pack(members)
	return folder + extension, archive, err
}

// goTool runs go for the target's oldest processors, whatever the user has set for their own.
func (t target) goTool(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.goarch, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}
