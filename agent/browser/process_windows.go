package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// tether hands the browser its pipe, as two handles that a flag names.
func tether(cmd *exec.Cmd, in, out *os.File) {
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}}
}

// killAll relies on Chromium's own job object to take the helpers along.
func killAll(leader *os.Process) {
	_ = leader.Kill() // it may just have exited
}
