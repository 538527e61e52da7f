//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime returns the time that all of the process's threads have run.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
