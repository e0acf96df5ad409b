package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Kilobytes returns a field, such as VmHWM, of a file like those in Linux's /proc/PID.
// It is 0 if there is none, as for a process that has ended.
func Kilobytes(path, field string) (kilobytes int) {
	text, _ := os.ReadFile(path)
	_, value, _ := strings.Cut(string(text), "\n"+field+":")
	_, _ = fmt.Sscan(value, &kilobytes)
	return kilobytes
}

// Children returns the processes that one has started and that are still there, on Linux.
func Children(pid int) (children []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // the pattern is sound
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread may end meanwhile
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}
