// Compiler runs Microsoft's shader compiler as Ebitengine does, on each file
// named. A file's extension is its profile: vs_4_0 or ps_4_0. Beside FILE it
// writes the bytecode as FILE.dxbc, and its listing as FILE.asm.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sync/errgroup"
)

const optimizationLevel3 = 0x8000

var (
	library        = syscall.NewLazyDLL("d3dcompiler_47.dll")
	d3dCompile     = library.NewProc("D3DCompile")
	d3dDisassemble = library.NewProc("D3DDisassemble")

	entryPoints = map[string]string{"vs_4_0": "VSMain", "ps_4_0": "PSMain"}
)

func main() {
	log.SetFlags(0)
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for _, file := range os.Args[1:] {
		group.Go(func() error { return compile(file) })
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}

func compile(file string) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	profile := strings.TrimPrefix(filepath.Ext(file), ".")
	var code, messages, listing *blob
	result, _, _ := d3dCompile.Call(
		uintptr(unsafe.Pointer(unsafe.SliceData(source))), uintptr(len(source)), uintptr(cString("shader")), 0, 0,
		uintptr(cString(entryPoints[profile])), uintptr(cString(profile)), optimizationLevel3, 0,
		uintptr(unsafe.Pointer(&code)), uintptr(unsafe.Pointer(&messages)))
	if int32(result) < 0 {
		return fmt.Errorf("%s: D3DCompile returned %#x\n%s", file, uint32(result), messages.bytes())
	}
	bytecode := code.bytes()
	result, _, _ = d3dDisassemble.Call(uintptr(unsafe.Pointer(&bytecode[0])), uintptr(len(bytecode)), 0, 0, uintptr(unsafe.Pointer(&listing)))
	if int32(result) < 0 {
		return fmt.Errorf("%s: D3DDisassemble returned %#x", file, uint32(result))
	}
	if err := os.WriteFile(file+".dxbc", bytecode, 0o644); err != nil {
		return err
	}
	return os.WriteFile(file+".asm", listing.bytes(), 0o644)
}

func cString(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s + "\x00")) }

// blob is an ID3DBlob. The program is short, and releases none.
type blob struct {
	methods *struct{ _, _, _, pointer, size uintptr }
}

func (b *blob) bytes() []byte {
	if b == nil {
		return nil
	}
	address, _, _ := syscall.SyscallN(b.methods.pointer, uintptr(unsafe.Pointer(b)))
	size, _, _ := syscall.SyscallN(b.methods.size, uintptr(unsafe.Pointer(b)))
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}
