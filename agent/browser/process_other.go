//go:build unix && !linux

package browser

import "syscall"

// dieWithParent has nothing to add here to the closing of the pipe.
func dieWithParent(*syscall.SysProcAttr) {}
