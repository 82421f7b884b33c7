//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// Isolate gives the browser a process group, so that it ends with its children.
// If urok itself is killed, the browser exits when its command pipe closes.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
}

func killGroup(leader *os.Process) error {
	return syscall.Kill(-leader.Pid, syscall.SIGKILL)
}
