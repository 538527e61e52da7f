package body

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// A snapshot is its version, the skeleton's fingerprint, a byte that says whether
// the springs have started, and then the numbers.
const snapshotVersion, snapshotHeader = 1, 6

var le = binary.LittleEndian

// eachNumber visits the body's state in the order of a snapshot.
func (b *Body) eachNumber(visit func(*float32)) {
	arrays := func(list ...[]float32) {
		for _, numbers := range list {
			for i := range numbers {
				visit(&numbers[i])
			}
		}
	}
	vectors := func(list ...*vector) {
		for _, v := range list {
			visit(&v.X)
			visit(&v.Y)
			visit(&v.Z)
		}
	}
	for i := range b.locals {
		arrays(b.locals[i].Translation[:], b.locals[i].Rotation[:], b.locals[i].Scale[:])
	}
	for i := range b.springs.weights {
		w := &b.springs.weights[i]
		arrays(w.animated[:])
		vectors(&w.home, &w.offset, &w.velocity)
	}
	m := &b.springs.motion
	vectors(&m.world.X, &m.world.Y, &m.world.Z, &m.world.Origin, &m.measured, &m.velocity)
}

// AppendBinary appends a snapshot of the joints and the springs. It leaves out
// the morph weights, which come with the next [Body.SetPose].
func (b *Body) AppendBinary(dst []byte) ([]byte, error) {
	if !b.made() {
		return dst, errNotMade
	}
	dst = append(le.AppendUint32(append(dst, snapshotVersion), b.rig.Fingerprint), 0)
	if b.springs.started {
		dst[len(dst)-1] = 1
	}
	b.eachNumber(func(x *float32) { dst = le.AppendUint32(dst, math.Float32bits(*x)) })
	return dst, nil
}

// MarshalBinary returns the snapshot of [Body.AppendBinary].
func (b *Body) MarshalBinary() ([]byte, error) { return b.AppendBinary(nil) }

// UnmarshalBinary restores a snapshot into a body of the same model, or else changes nothing.
func (b *Body) UnmarshalBinary(data []byte) error {
	size := snapshotHeader
	b.eachNumber(func(*float32) { size += 4 })
	switch {
	case !b.made():
		return errNotMade
	case len(data) < snapshotHeader || data[0] == 0 || data[snapshotHeader-1] > 1:
		return errors.New("body: the data is not a body's snapshot")
	case data[0] > snapshotVersion:
		return fmt.Errorf("body: the snapshot has version %d, and this library reads up to %d; update the library", data[0], snapshotVersion)
	case le.Uint32(data[1:]) != b.rig.Fingerprint:
		return errors.New("body: the snapshot is of a model with other joints")
	case len(data) != size:
		return fmt.Errorf("body: the snapshot has %d bytes, not %d: it is cut short, or of a model with other springs", len(data), size)
	}
	for number := range slices.Chunk(data[snapshotHeader:], 4) {
		if !finite.Usable(math.Float32frombits(le.Uint32(number))) {
			return errors.New("body: the snapshot is damaged: it holds NaN, infinity or a number too large to use")
		}
	}
	b.springs.started, b.stale, data = data[snapshotHeader-1] == 1, 0, data[snapshotHeader:]
	b.eachNumber(func(x *float32) { *x, data = math.Float32frombits(le.Uint32(data)), data[4:] })
	return nil
}
