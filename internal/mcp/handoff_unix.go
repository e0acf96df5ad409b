//go:build unix

package mcp

import (
	"io/fs"
	"os"
	"syscall"
)

// isPrivate reports whether a file or folder is this user's alone, and a file has no other name.
func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0 && (info.IsDir() || stat.Nlink == 1)
}
