//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// tether hands the browser its pipe. Its own process group lets us end all of
// it, and keeps Ctrl-C from ending it before we have a result.
func tether(cmd *exec.Cmd, in, out *os.File) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

func killAll(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // it may just have exited
}
