package harness

import (
	"time"

	"golang.org/x/sys/unix"
)

// AdoptOrphans makes this process the parent of a browser that outlives its
// tool, so that the browser's CPU time is counted too.
func AdoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// EndedChildrenCPU returns the CPU time of the descendants that have ended and been waited for.
func EndedChildrenCPU() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
