// Package ci tests the module's import rules. Its folders hold the tools that
// the scripts in .ci run.
package ci
