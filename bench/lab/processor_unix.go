//go:build unix

package main

import (
	"log"
	"syscall"
	"time"
)

// processorTime returns how long the process has run, on all cores together.
func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
