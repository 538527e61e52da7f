package abort_test

import (
	"errors"
	"io"
	"runtime"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

func TestAnErrorGathersItsPlaces(t *testing.T) {
	err := abort.Try(func() {
		defer abort.Wrap("mesh %q", "100%")
		defer abort.Wrap("accessor %d", 3)
		abort.If(nil)
		abort.If(io.EOF)
		t.Error("it went on after an error")
	})
	if !errors.Is(err, io.EOF) || err.Error() != `mesh "100%": accessor 3: EOF` {
		t.Errorf("got %v", err)
	}
	if err := abort.Try(func() { defer abort.Wrap("mesh") }); err != nil {
		t.Errorf("got %v without an abort", err)
	}
}

// A fuzzer can find a bug in a decoder only if it still panics.
func TestABugIsNotTakenForABadFile(t *testing.T) {
	defer func() {
		if _, ok := recover().(runtime.Error); !ok {
			t.Error("the panic was lost")
		}
	}()
	_ = abort.Try(func() {
		defer abort.Wrap("mesh")
		_ = make([]int, 1)[len(t.Name())]
	})
}
