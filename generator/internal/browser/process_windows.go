package browser

import (
	"os"
	"os/exec"
)

// isolate has nothing to do: on Windows the browser's children end with it.
func isolate(*exec.Cmd) {}

func killGroup(leader *os.Process) error { return leader.Kill() }
