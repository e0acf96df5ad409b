package main

import (
	"log"
	"time"

	"golang.org/x/sys/windows"
)

// processorTime returns how long the process has run, on all cores together.
func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	if err := windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user); err != nil {
		log.Fatal(err)
	}
	return time.Duration(kernel.Nanoseconds() + user.Nanoseconds() - 2*new(windows.Filetime).Nanoseconds())
}
