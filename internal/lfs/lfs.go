// Package lfs recognizes the text that a clone without Git LFS has in place of a large file.
package lfs

import (
	"bytes"
	"fmt"
)

// Check returns an error if a file that begins with head is a Git LFS pointer.
// The error says that it is not what was wanted, such as "a recipe".
func Check(head []byte, wanted string) error {
	if !bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("version https://git-lfs")) {
		return nil
	}
	return fmt.Errorf("this is a Git LFS pointer, not %s; fetch the file with git lfs pull", wanted)
}
