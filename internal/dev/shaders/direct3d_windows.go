package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sync/errgroup"
)

var (
	library        = syscall.NewLazyDLL("d3dcompiler_47.dll")
	d3dCompile     = library.NewProc("D3DCompile")
	d3dDisassemble = library.NewProc("D3DDisassemble")
)

// compileForDirect3D gives each shader its listing, and its bytecode if it has none.
func compileForDirect3D(shaders []shader) error {
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i := range shaders {
		group.Go(shaders[i].compile)
	}
	return group.Wait()
}

func (s *shader) compile() error {
	if s.Pixel == nil {
		log.Printf("Compiling %s.", s.Name)
		var vertexErr, pixelErr error
		s.Vertex, vertexErr = compileHLSL(s.HLSL.Vertex, "VSMain", "vs_4_0")
		s.Pixel, pixelErr = compileHLSL(s.HLSL.Pixel, "PSMain", "ps_4_0")
		if err := errors.Join(vertexErr, pixelErr); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	var listing *blob
	result, _, _ := d3dDisassemble.Call(uintptr(unsafe.Pointer(&s.Pixel[0])), uintptr(len(s.Pixel)), 0, 0, uintptr(unsafe.Pointer(&listing)))
	if int32(result) < 0 {
		return fmt.Errorf("%s: D3DDisassemble returned %#x", s.Name, uint32(result))
	}
	s.Listing = string(bytes.TrimRight(listing.bytes(), "\x00"))
	return nil
}

// compileHLSL runs Microsoft's compiler as Ebitengine does.
func compileHLSL(source, entryPoint, profile string) ([]byte, error) {
	const optimizationLevel3 = 0x8000
	var code, messages *blob
	result, _, _ := d3dCompile.Call(
		uintptr(cString(source)), uintptr(len(source)), uintptr(cString("shader")), 0, 0,
		uintptr(cString(entryPoint)), uintptr(cString(profile)), optimizationLevel3, 0,
		uintptr(unsafe.Pointer(&code)), uintptr(unsafe.Pointer(&messages)))
	if int32(result) < 0 {
		return nil, fmt.Errorf("D3DCompile returned %#x\n%s", uint32(result), messages.bytes())
	}
	return code.bytes(), nil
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
