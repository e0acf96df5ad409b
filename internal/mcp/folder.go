package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A folder holds the files of one kind that a caller may name.
type folder struct {
	dir  string // empty if it may name none
	flag string // that sets dir
}

// files returns the real paths of files in the folder. It refuses hidden ones,
// such as .env, and says the same of all that it refuses, so that a caller
// learns nothing of what lies outside.
func (f folder) files(names ...string) (paths []string, _ error) {
	for _, name := range names {
		if f.dir == "" {
			return nil, fmt.Errorf("the server may read no such files; start it with %s DIR", f.flag)
		}
		path, ok := f.resolve(name)
		if !ok {
			return nil, fmt.Errorf("%.200q is not a visible file in %s, the server's %s", name, f.dir, f.flag)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (f folder) resolve(name string) (string, bool) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(f.dir, name)
	}
	dir, dirErr := filepath.EvalSymlinks(f.dir)
	path, pathErr := filepath.EvalSymlinks(name)
	inside, relErr := filepath.Rel(dir, path)
	if dirErr != nil || pathErr != nil || relErr != nil || strings.Contains("/"+filepath.ToSlash(inside), "/.") {
		return "", false
	}
	info, err := os.Stat(path)
	return path, err == nil && info.Mode().IsRegular()
}

func (s *Server) flowFolder() folder   { return folder{s.FlowDir, "--flow-dir"} }
func (s *Server) uploadFolder() folder { return folder{s.UploadDir, "--upload-dir"} }
