package finite

import "errors"

// Largest is the limit of a model's numbers. It keeps the product of two within a float32.
const Largest = 1e18

// ErrUnusable ends a sentence about something whose numbers are not [Usable].
var ErrUnusable = errors.New("holds NaN, infinity or a number too large to use")

// Usable reports whether no value is NaN or farther from 0 than [Largest].
func Usable(values ...float32) bool { return Within(Largest, values...) }
