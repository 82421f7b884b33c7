package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker, in "make" and in release archives.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	_, err := fmt.Printf("urok %s %s/%s %s\n", name, runtime.GOOS, runtime.GOARCH, runtime.Version())
	return err
}
