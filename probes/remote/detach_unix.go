//go:build unix

package remote

import (
	"os/exec"
	"syscall"
)

// detach takes the terminal from ssh and its proxies, so that none can prompt, and ends them together.
func detach(ssh *exec.Cmd) {
	ssh.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	ssh.Cancel = func() error { return syscall.Kill(-ssh.Process.Pid, syscall.SIGKILL) }
}
