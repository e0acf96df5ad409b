// Package web holds the studio, built from src into dist by `make studio`.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Studio returns the studio's files.
func Studio() fs.FS {
	files, _ := fs.Sub(dist, "dist") // the name is valid
	return files
}
