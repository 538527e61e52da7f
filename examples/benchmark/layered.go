package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

// withUpperBody adds a layer "Upper" to a graph. It returns nil for a model without a skeleton.
func withUpperBody(subject *subject, def *graph.Definition) (*graph.Graph, error) {
	joints := subject.model.Graph().Skeleton().Joints()
	if joints == nil {
		return nil, nil
	}
	spine := max(slices.IndexFunc(joints, func(joint string) bool { return strings.Contains(strings.ToLower(joint), "spine") }), 0)
	def.Layers = []graph.LayerDefinition{{Name: "Upper", Joints: joints[spine : spine+1]}}
	return subject.model.NewGraph(def)
}

// layeredStep times the graph alone: a 1D blend tree under a layer that plays a clip.
func layeredStep(s *stage, subject *subject) error {
	g, err := withUpperBody(subject, subject.graph.Definition())
	if g == nil {
		return err
	}
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	for i := range c.members {
		a := &c.members[i].animator
		*a = ebitenvat.NewAnimator(subject.model, &ebitenvat.AnimatorOptions{Graph: g})
		a.SetFloat("speed", 4*c.random.Float64())
		a.Layer("Upper").Play(subject.action, &ebitenvat.PlayOptions{Offset: c.random.Float64(), Loop: new(true)})
	}
	t := s.compare(*frames, c.update, c.drawSprites)
	s.printRow(c, t[0], "sprites", t[1], fmt.Sprintf("%d allocations", t[0].allocs))
	return c.members[0].animator.Err()
}

// layered times exact characters in a fade, with an action on their upper
// bodies, against the same characters on one clip.
func layered(count int) func(*stage, *subject) error {
	return func(s *stage, subject *subject) error {
		g, err := withUpperBody(subject, &graph.Definition{})
		if g == nil {
			return err
		}
		options := &ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: true}
		plain, blended := s.newCrowd(subject, count, 48, options), s.newCrowd(subject, count, 48, options)
		for i := range blended.members {
			const fade = 100 // seconds, so that it outlasts the case
			a := &blended.members[i].animator
			*a = ebitenvat.NewAnimator(subject.model, &ebitenvat.AnimatorOptions{Graph: g})
			a.Play(subject.walk, &ebitenvat.PlayOptions{Offset: blended.random.Float64()})
			a.Play(subject.run, &ebitenvat.PlayOptions{Fade: fade, Offset: blended.random.Float64()})
			a.Layer("Upper").Play(subject.action, &ebitenvat.PlayOptions{Offset: blended.random.Float64(), Loop: new(true)})
			a.Advance(fade / 3)
			if err := a.Err(); err != nil {
				return err
			}
		}
		t := s.compare(max(*frames*50/count, 5), blended.draw, plain.draw, plain.drawSprites)
		s.printRow(blended, t[0], "one clip", t[1], describe(blended.renderer, t[0]))
		s.printRow(blended, t[0], "sprites", t[2], "")
		return nil
	}
}
