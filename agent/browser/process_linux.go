package browser

import "syscall"

// dieWithParent ends even a browser that is too stuck to notice its pipe closing.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
