package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// frameRate is the number of keys in a second of every clip.
const frameRate = 30

// model is the content of one file.
type model struct {
	parts  []part
	joints joint // how many of the skeleton's it is skinned to
	clips  []clip
}

// part is a named mesh node.
type part struct {
	name     string
	position vec
	pieces   []piece
}

// piece is a shape in one material.
type piece struct {
	material *material
	shape    shape
}

func placed(t transform, pieces []piece) []piece {
	for _, p := range pieces {
		p.shape.placed(t)
	}
	return pieces
}

type material struct {
	name                string
	color               vec // linear; zero is white
	metallic, roughness float64

	colorMap, normalMap, occlusionMap, emissiveMap *image.NRGBA

	cutOut, unlit, vertexColors bool
}

// clip holds, for every frame, a local transform for each joint of a skinned
// model, or else for each part.
type clip struct {
	name   string
	frames [][]transform
}

// animate adds a clip with a key on each frame, the last included.
func (m *model) animate(name string, frames int, at func(frame float64) []transform) {
	c := clip{name: name}
	for frame := range frames + 1 {
		c.frames = append(c.frames, at(float64(frame)))
	}
	m.clips = append(m.clips, c)
}

type vertex struct {
	position, normal, color vec
	uv                      vec2
	weights                 weights
}

// shape is a list of counter-clockwise triangles, three vertices each. Its
// methods change it in place and return it, so that they can be chained.
type shape []vertex

func (s shape) each(change func(*vertex)) shape {
	for i := range s {
		change(&s[i])
	}
	return s
}

// byHeight is each, with a height that runs from 0 at the bottom of s to 1 at its top.
func (s shape) byHeight(change func(v *vertex, height float64)) shape {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range s {
		low, high = min(low, v.position[1]), max(high, v.position[1])
	}
	return s.each(func(v *vertex) { change(v, (v.position[1]-low)/max(high-low, 1e-9)) })
}

func (s shape) placed(t transform) shape {
	return s.each(func(v *vertex) {
		v.position, v.normal = t.apply(v.position), t.rotation.Rotate(v.normal)
	})
}

func (s shape) scaled(x, y, z float64) shape {
	return s.each(func(v *vertex) {
		v.position = mgl64.Diag3(vec{x, y, z}).Mul3x1(v.position)
		v.normal = mgl64.Diag3(vec{1 / x, 1 / y, 1 / z}).Mul3x1(v.normal).Normalize()
	})
}

func (s shape) skinned(weigh func(vec) weights) shape {
	return s.each(func(v *vertex) { v.weights = weigh(v.position) })
}

// smoothed averages the normals of faces that meet at less than crease degrees.
func (s shape) smoothed(crease float64) shape {
	faces := make([]vec, len(s)/3)
	corners := map[[3]float32][]int{}
	for i := range faces {
		a, b, c := s[3*i].position, s[3*i+1].position, s[3*i+2].position
		faces[i] = b.Sub(a).Cross(c.Sub(a)).Normalize()
	}
	for i, v := range s {
		corners[snap3(v.position)] = append(corners[snap3(v.position)], i)
	}
	for i := range s {
		var sum vec
		for _, j := range corners[snap3(s[i].position)] {
			if faces[j/3].Dot(faces[i/3]) > cos(crease/360) {
				sum = sum.Add(faces[j/3].Mul(s.angleAt(j)))
			}
		}
		s[i].normal = sum.Normalize()
	}
	return s
}

// angleAt returns the angle of a triangle at its corner i. Weighting normals by
// it hides which way a quad was split.
func (s shape) angleAt(i int) float64 {
	first := i / 3 * 3
	a := s[first+(i+1)%3].position.Sub(s[i].position).Normalize()
	b := s[first+(i+2)%3].position.Sub(s[i].position).Normalize()
	return math.Acos(mgl64.Clamp(a.Dot(b), -1, 1))
}
