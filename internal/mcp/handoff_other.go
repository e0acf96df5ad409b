//go:build !unix

package mcp

import "io/fs"

// isPrivate has no modes to go by on Windows, where a user's profile is closed to others.
func isPrivate(fs.FileInfo) bool { return true }
