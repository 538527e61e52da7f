// Package parallel spreads independent jobs over every core.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For runs the jobs 0 to n-1. It returns the error of the first job, in that
// order, to fail, so the result does not depend on timing.
func For(ctx context.Context, n int, job func(i int) error) error {
	return ForEach(ctx, n, func() func(int) error { return job })
}

// ForEach is like For, but each goroutine makes a job function of its own, which
// can therefore keep scratch space.
func ForEach(ctx context.Context, n int, newJob func() func(i int) error) error {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		mu      sync.Mutex
		failed  = n
		failure error
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			job := newJob()
			for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				if err := job(i); err != nil {
					next.Store(int64(n))
					mu.Lock()
					if i < failed {
						failed, failure = i, err
					}
					mu.Unlock()
				}
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	return failure
}
