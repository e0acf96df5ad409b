package pgtest

import (
	"errors"
	"syscall"
)

func accountFor(string) (*syscall.SysProcAttr, error) {
	return nil, errors.New("the tests start PostgreSQL only on Linux and macOS; run them in WSL")
}
