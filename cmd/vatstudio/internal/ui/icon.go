package ui

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// Icon is a small picture in one color.
type Icon struct {
	filled bool
	runs   [][]float32 // of x and y, in a square of 16
}

// The icons.
var (
	Disc    = &Icon{} // is drawn as a circle
	Play    = &Icon{true, [][]float32{{4.5, 2.5, 13.5, 8, 4.5, 13.5}}}
	Pause   = &Icon{true, [][]float32{{4, 3, 7, 3, 7, 13, 4, 13}, {9, 3, 12, 3, 12, 13, 9, 13}}}
	Folder  = &Icon{true, [][]float32{{1, 3, 6, 3, 8, 5, 15, 5, 15, 13, 1, 13}}}
	Cross   = &Icon{false, [][]float32{{4.5, 4.5, 11.5, 11.5}, {11.5, 4.5, 4.5, 11.5}}}
	Plus    = &Icon{false, [][]float32{{8, 3.5, 8, 12.5}, {3.5, 8, 12.5, 8}}}
	Up      = &Icon{false, [][]float32{{8, 12.5, 8, 3.5}, {4.5, 7, 8, 3.5, 11.5, 7}}}
	Diamond = &Icon{true, [][]float32{{8, 1, 15, 8, 8, 15, 1, 8}}}
	check   = &Icon{false, [][]float32{{4, 8.5, 7, 11.5, 12, 5}}}
	Folded  = &Icon{false, [][]float32{{6.5, 4.5, 10, 8, 6.5, 11.5}}}
	Chevron = &Icon{false, [][]float32{{4.5, 6.5, 8, 10, 11.5, 6.5}}}
)

// Icon paints an icon in the middle of r.
func (u *UI) Icon(r Rect, icon *Icon, c color.RGBA) {
	side := min(16, r.Dx(), r.Dy())
	u.add(Center(r, side, side), shape{icon: icon, color: c})
}

type stampKey struct {
	icon *Icon
	side int
}

// stamp returns an icon in white.
func (p *painter) stamp(icon *Icon, side int) *ebiten.Image {
	key := stampKey{icon, side}
	if p.stamps[key] == nil {
		p.stamps[key] = ebiten.NewImage(side, side)
		drawIcon(p.stamps[key], icon, float32(side)/16)
	}
	return p.stamps[key]
}

func drawIcon(dst *ebiten.Image, icon *Icon, unit float32) {
	if icon == Disc {
		vector.FillCircle(dst, 8*unit, 8*unit, 8*unit, color.White, true)
		return
	}
	var path vector.Path
	for _, run := range icon.runs {
		path.MoveTo(run[0]*unit, run[1]*unit)
		for i := 2; i < len(run); i += 2 {
			path.LineTo(run[i]*unit, run[i+1]*unit)
		}
	}
	options := &vector.DrawPathOptions{AntiAlias: true}
	if icon.filled {
		vector.FillPath(dst, &path, nil, options)
		return
	}
	vector.StrokePath(dst, &path, &vector.StrokeOptions{Width: 1.7 * unit, LineCap: vector.LineCapRound, LineJoin: vector.LineJoinRound}, options)
}
