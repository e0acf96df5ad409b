//go:build unix

package pgtest

import (
	"os"
	"syscall"
)

// nobody runs the server when root runs the tests, as PostgreSQL refuses root.
const nobody = 65534

// accountFor gives dir to the account that is to run the server, and returns that.
func accountFor(dir string) (*syscall.SysProcAttr, error) {
	if os.Geteuid() != 0 {
		return new(syscall.SysProcAttr), nil
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}, os.Chown(dir, nobody, nobody)
}
