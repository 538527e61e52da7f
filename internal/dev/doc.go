// Package dev tests the module's import rules. Its folders hold what only the
// project's own tests, examples and scripts use.
package dev
