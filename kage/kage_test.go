package kage_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/ebitenvat/vat/kage"
	"github.com/ebitenvat/vat/kage/internal/join"
)

func TestJoinedShadersAreUpToDate(t *testing.T) {
	want, err := join.Source(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("shaders.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Error("shaders.go is stale; run go generate ./kage")
	}
}

func ExampleSource() {
	first, _, _ := bytes.Cut(kage.Source(kage.Names()[0]), []byte("\n"))
	fmt.Println(string(first))
	// Output: //kage:unit pixels
}
