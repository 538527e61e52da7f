package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestEveryJobRunsOnce(t *testing.T) {
	runs := make([]int, 1000)
	if err := For(t.Context(), len(runs), func(i int) error { runs[i]++; return nil }); err != nil {
		t.Fatal(err)
	}
	if slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("jobs ran from %d to %d times", slices.Min(runs), slices.Max(runs))
	}
}

func TestTheEarliestFailureIsReturned(t *testing.T) {
	err := For(t.Context(), 1000, func(i int) error {
		if i >= 500 {
			return fmt.Errorf("job %d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "job 500" {
		t.Errorf("got %v", err)
	}
}

func TestCancelingStopsTheJobs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1<<30, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
