// Package lists has the few operations on slices that package slices lacks.
package lists

import "slices"

// Map returns what f makes of each item.
func Map[T, U any](items []T, f func(T) U) (results []U) {
	results = slices.Grow(results, len(items))
	for _, item := range items {
		results = append(results, f(item))
	}
	return results
}

// Filter returns a new slice of the items that keep chooses.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Find returns a pointer to the first item that is chosen, or nil.
func Find[T any](items []T, chosen func(T) bool) *T {
	if i := slices.IndexFunc(items, chosen); i >= 0 {
		return &items[i]
	}
	return nil
}

// Include returns the items with or without one. It may change them in place.
func Include[T comparable](items []T, item T, with bool) []T {
	if !with {
		return slices.DeleteFunc(items, func(other T) bool { return other == item })
	}
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// Indices returns the numbers from 0 to n-1 that are chosen.
func Indices(n int, chosen func(int) bool) (indices []int) {
	for i := range n {
		if chosen(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Count returns the numbers from 0 to n-1.
func Count[T int | uint32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}
