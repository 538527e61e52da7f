// Package abort lets a decoder stop at the first fault in a file, however deep it is, as go/parser and encoding/gob do.
// Nearly every value that a decoder reads can be wrong, and all that its callers could do is pass the error on.
//
// An abort is a panic, so each exported function of a decoder defers [Catch]. Any other panic is a bug, and is not caught.
package abort

import "fmt"

type failure struct{ err error }

// If aborts with err, unless that is nil.
func If(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Errorf aborts with the error that [fmt.Errorf] makes.
func Errorf(format string, args ...any) { If(fmt.Errorf(format, args...)) }

// Catch ends an abort and stores its error. It must be deferred.
func Catch(err *error) {
	if cause := errorOf(recover()); cause != nil {
		*err = cause
	}
}

// Wrap puts a place in the file before the error of an abort, which then goes on. It must be deferred.
func Wrap(format string, args ...any) {
	if cause := errorOf(recover()); cause != nil {
		Errorf("%s: %w", fmt.Sprintf(format, args...), cause)
	}
}

// Try calls f, and returns the error that it aborts with, if any.
func Try(f func()) (err error) {
	defer Catch(&err)
	f()
	return nil
}

func errorOf(recovered any) error {
	f, ok := recovered.(failure)
	if !ok && recovered != nil {
		panic(recovered)
	}
	return f.err
}
