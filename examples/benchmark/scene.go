package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
	"github.com/ebitenvat/vat/examples/assets"
)

const sceneSize, scenePixels = 2000, 48

// features is a set of what a scene has beside its crowd.
type features int

const (
	props features = 1 << iota
	depthTest
	movingSun
	torches
	castShadows
	effectOnATenth
	allFeatures = 1<<iota - 1
)

// scene is a crowd with some features.
type scene struct {
	*crowd
	features
	carried []ebitenvat.Attachment
}

// withFeatures times a crowd against the same crowd without the features.
func withFeatures(f features) func(*stage, *subject, string) error {
	return func(s *stage, subject *subject, name string) error {
		var carried []ebitenvat.Attachment
		if f&props != 0 {
			var err error
			if subject, carried, err = armed(subject); err != nil {
				return err
			}
		}
		options := &ebitenvat.RendererOptions{DepthTest: f&depthTest != 0, CastShadows: f&castShadows != 0}
		rich := scene{newCrowd(s, subject, sceneSize, scenePixels, options), f, carried}
		plain := scene{crowd: newCrowd(s, subject, sceneSize, scenePixels, nil)}
		for _, c := range []scene{rich, plain} {
			defer s.do(c.renderer.Deallocate)
			s.do(func() {
				c.add()
				c.renderer.Prewarm(s.screen, c.camera, &ebitenvat.PrewarmOptions{MovingLight: c.features&movingSun != 0})
			})
			c.settle(s, c.draw)
		}
		t := s.compare(*frames, rich.draw, plain.draw, plain.drawSprites)
		printRow(name, rich.crowd, t[0], "without", t[1], fmt.Sprintf("%s, %d rendered", describe(rich.crowd, t[0]), rich.renderer.Stats().CellsRendered))
		if f == allFeatures {
			printRow(name, rich.crowd, t[0], "sprites", t[2], "")
		}
		return rich.renderer.Err()
	}
}

// armed bakes a subject again with a socket in a hand, and returns an axe for it
// that is half as long as the subject.
func armed(plain *subject) (*subject, []ebitenvat.Attachment, error) {
	info := plain.source.Info()
	hand := info.Nodes[max(slices.IndexFunc(info.Nodes, func(node string) bool { return strings.Contains(strings.ToLower(node), "hand") }), 0)]
	a, _, err := plain.source.Bake(context.Background(), &bake.Options{Clips: []bake.Clip{{Source: plain.walk}}, Sockets: []bake.Socket{{Node: hand}}})
	if err != nil {
		return nil, nil, err
	}
	s := *plain
	if s.model, err = ebitenvat.NewModel(a); err != nil {
		return nil, nil, err
	}
	axe, err := ebitenvat.Load(assets.FS, "axe.vat")
	if err != nil {
		return nil, nil, err
	}
	k := (info.Max[1] - info.Min[1]) / 2
	return &s, []ebitenvat.Attachment{{Socket: hand, Animator: new(ebitenvat.NewAnimator(axe, nil)), Offset: new(mgl32.Scale3D(k, k, k))}}, nil
}

func (c scene) add() {
	c.ticks++
	if c.features&movingSun != 0 {
		const radiansPerTick = 0.01
		sin, cos := math.Sincos(radiansPerTick * float64(c.ticks))
		lighting := ebitenvat.DefaultLighting()
		lighting.Lights[0].Direction = mgl32.Vec3{float32(sin), 0.9, float32(cos)}
		c.renderer.SetLighting(lighting)
	}
	if c.features&torches != 0 {
		// Between them they light two thirds of the ground, and touch most of the crowd.
		const rows, reach = 4, 2.5
		tall := c.pixels / c.scale / math.Cos(pitch)
		for i := range rows * rows {
			at := c.ground.Ground((float64(i%rows)+0.5)*width/rows, (float64(i/rows)+0.5)*height/rows)
			at[1] = float32(tall)
			c.renderer.AddLight(ebitenvat.PointLight{Position: at, Color: mgl32.Vec3{1.5, 0.8, 0.3}, Range: reach * tall})
		}
	}
	for i := range c.members {
		c.step(i)
		m := &c.members[i]
		options := ebitenvat.DrawOptions{Position: c.ground.Ground(m.x, m.y), Yaw: m.yaw, Attachments: c.carried}
		if c.features&effectOnATenth != 0 && i%10 == 0 {
			options.Effect, options.EffectValues = effects.Dissolve(), mgl32.Vec3{float32((c.ticks+i)%60) / 60}
		}
		c.renderer.Add(&m.animator, &options)
	}
}

func (c scene) draw(screen *ebiten.Image) {
	c.add()
	c.renderer.Draw(screen, c.camera)
}
