package browser

import (
	"os"
	"os/exec"
)

// Isolate has nothing to do: on Windows the browser's children end with it.
func Isolate(*exec.Cmd) {}

func killGroup(leader *os.Process) error { return leader.Kill() }
