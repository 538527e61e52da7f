package main

import (
	"context"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

const sceneSize, scenePixels = 2000, 48

// withFeatures times a crowd against the same crowd without the features.
func withFeatures(f features) func(*stage, *subject) error {
	return func(s *stage, subject *subject) (err error) {
		var carried []ebitenvat.Attachment
		if f&props != 0 {
			if subject, carried, err = armed(subject); err != nil {
				return err
			}
		}
		options := &ebitenvat.RendererOptions{DepthTest: f&depthTest != 0, CastShadows: f&castShadows != 0}
		rich, plain := s.newCrowd(subject, sceneSize, scenePixels, options), s.newCrowd(subject, sceneSize, scenePixels, nil)
		rich.features, rich.carried = f, carried
		for _, c := range []*crowd{rich, plain} {
			c.prewarm(s)
			c.settle(s)
		}
		t := s.compare(*frames, rich.draw, plain.draw, plain.drawSprites)
		s.printRow(rich, t[0], "without", t[1], describe(rich.renderer, t[0]))
		if f == sceneFeatures {
			s.printRow(rich, t[0], "sprites", t[2], "")
		}
		return nil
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
