package sheet

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/raster"
	"github.com/ebitenvat/vat/sockets"
)

// figure is the model, or a prop if it has a socket.
type figure struct {
	raster.Character
	socket *sockets.Socket
}

func newFigure(a *asset.Asset) *figure {
	d := baked.Of(a)
	f := &figure{Character: raster.Character{Data: d, World: mgl64.Ident4(), Materials: d.Materials}}
	for _, part := range d.Parts {
		f.Hidden = append(f.Hidden, part.Hidden)
	}
	return f
}

func (f *figure) dress(skin string, hide, show []string) error {
	if skin != "" {
		i, err := find("skin", skin, f.Data.Skins, func(s baked.Skin) string { return s.Name })
		if err != nil {
			return err
		}
		f.Materials = f.Data.Skins[i].Dress(f.Materials)
	}
	for k, name := range slices.Concat(hide, show) {
		i, err := find("part", name, f.Data.Parts, func(p baked.Part) string { return p.Name })
		if err != nil {
			return err
		}
		f.Hidden[i] = k < len(hide)
	}
	return nil
}

// posed returns the figure as it is in a frame, or nil for a prop whose socket is absent. A prop plays its default clip.
func (f *figure) posed(at *frame) *raster.Character {
	c := f.Character
	if c.Pose = graph.ClipPose(at.clip, at.time); f.socket == nil {
		return &c
	}
	socket, ok := f.socket.Model(&c.Pose)
	if !ok {
		return nil
	}
	for i, x := range socket {
		c.World[i] = float64(x)
	}
	own, time := defaultClip(c.Data.Clips), at.time
	if clip := &c.Data.Clips[own]; clip.Loop && clip.Duration > 0 {
		time = math.Mod(time, clip.Duration)
	}
	c.Pose = graph.ClipPose(own, time)
	return &c
}

// camera takes the model's space to that of a view, in meters: +X is right, +Y up, and +Z toward the viewer.
func camera(pitch, yaw float64) mgl64.Mat4 {
	return mgl64.HomogRotate3DX(mgl64.DegToRad(pitch)).Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(yaw)))
}

// extent is a rectangle in a view, in meters.
type extent struct{ left, right, bottom, top float64 }

var nowhere = extent{math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)}

// around returns e grown to hold some points.
func (e extent) around(points []mgl32.Vec3, shown []uint32, m mgl64.Mat4) extent {
	for _, i := range shown {
		px, py, pz := float64(points[i][0]), float64(points[i][1]), float64(points[i][2])
		x, y := m[0]*px+m[4]*py+m[8]*pz+m[12], m[1]*px+m[5]*py+m[9]*pz+m[13]
		if x < e.left || x > e.right || y < e.bottom || y > e.top {
			e = extent{min(e.left, x), max(e.right, x), min(e.bottom, y), max(e.top, y)}
		}
	}
	return e
}

// shownPoints returns the points of the triangles that are drawn.
func (f *figure) shownPoints() (points []uint32) {
	for _, t := range f.Triangles() {
		points = append(points, f.Data.Vertices[t[0]].Point, f.Data.Vertices[t[1]].Point, f.Data.Vertices[t[2]].Point)
	}
	slices.Sort(points)
	return slices.Compact(points)
}

// standingHeight returns how tall the start of the default clip looks from the front, in meters.
func (f *figure) standingHeight(pitch float64) float64 {
	e := nowhere.around(baked.NewDecoder(f.Data).AppendFrame(nil, defaultClip(f.Data.Clips), 0), f.shownPoints(), camera(pitch, 0))
	return e.top - e.bottom
}

// measure finds the extent of every cell.
func (s *Sheet) measure() {
	var points []mgl32.Vec3
	for k, f := range s.figures {
		decoder, shown := baked.NewDecoder(f.Data), f.shownPoints()
		for _, at := range s.frames {
			c := f.posed(at)
			if c == nil {
				continue
			}
			points = decoder.AppendPositions(points[:0], &c.Pose)
			for direction := range at.cells {
				e := &at.cells[direction].extent
				if k == 0 {
					*e = nowhere
				}
				*e = e.around(points, shown, camera(s.options.Pitch, s.yaw(direction)).Mul4(c.World))
			}
		}
	}
}
