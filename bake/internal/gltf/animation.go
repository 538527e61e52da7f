package gltf

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// clipReader decodes each accessor once, however many channels share it.
type clipReader struct {
	*importer
	rig           *rig
	times, values map[int][]float32
}

// planClips counts the keys of all clips against the limit, before any is read.
func (im *importer) planClips() error {
	counted := map[int]bool{}
	for i, a := range im.doc.Animations {
		for _, sampler := range a.Samplers {
			for _, index := range []int{sampler.Input, sampler.Output} {
				if counted[index] {
					continue
				}
				if counted[index] = true; index == sampler.Output && im.isMatrix(index) {
					continue // only a channel that is left out can use it
				}
				keys, err := im.accessor(index, gltf.AccessorScalar, gltf.AccessorVec2, gltf.AccessorVec3, gltf.AccessorVec4)
				if err == nil {
					err = im.spend(keys.count, 4*keys.width)
				}
				if err != nil {
					return fmt.Errorf("%s: %w", label("clip", i, a.Name), err)
				}
			}
		}
	}
	return nil
}

func (im *importer) isMatrix(index int) bool {
	a, err := element("accessor", im.doc.Accessors, index)
	return err == nil && a.Type >= gltf.AccessorMat2
}

func (im *importer) readClips() error {
	r := clipReader{importer: im, rig: newRig(im), times: map[int][]float32{}, values: map[int][]float32{}}
	scene.Rename("clip", im.doc.Animations, func(a **gltf.Animation) *string { return &(*a).Name })
	for _, a := range im.doc.Animations {
		clip, err := r.readClip(a.Name, a)
		if err != nil {
			return fmt.Errorf("clip %q: %w", a.Name, err)
		}
		if err := im.src.Limits.CheckSeconds(a.Name, clip.Duration); err != nil {
			return err
		}
		im.out.Clips = append(im.out.Clips, clip)
	}
	return nil
}

func (r *clipReader) readClip(name string, source *gltf.Animation) (scene.Clip, error) {
	m := &motion{rig: r.rig}
	var keys scene.KeyTimes
	first, last := float32(math.Inf(1)), float32(0)
	for _, c := range source.Channels {
		sampler, err := element("sampler", source.Samplers, c.Sampler)
		if err != nil {
			return scene.Clip{}, err
		}
		times, err := r.readTimes(sampler.Input)
		if err != nil {
			return scene.Clip{}, err
		}
		scene.AddKeys(&keys, times, 0, 1)
		if first, last = min(first, times[0]), max(last, times[len(times)-1]); times[0] < 0 {
			r.warn("clip %q: what comes before time 0 is left out", name)
		}
		if err := r.addChannel(m, name, c.Target, sampler, times); err != nil {
			return scene.Clip{}, err
		}
	}
	slices.SortStableFunc(m.transforms, func(a, b channel) int { return a.at - b.at })
	start := wholeFrames(min(max(first, 0), last))
	animates, err := r.animatedWeights(m)
	return scene.Clip{Name: name, Duration: wholeFrames(last), Motion: m, FirstKey: start, KeyRate: keys.Rate(start), Animates: animates}, err
}

func (r *clipReader) animatedWeights(m *motion) ([]bool, error) {
	if len(m.weights) == 0 {
		return nil, nil
	}
	if err := r.spend(len(r.rig.weights), 1); err != nil {
		return nil, err
	}
	animates := make([]bool, len(r.rig.weights))
	for _, c := range m.weights {
		for i := c.at; i < c.at+c.width && !animates[i]; i++ {
			animates[i] = true
		}
	}
	return animates, nil
}

// wholeFrames undoes the rounding of a time that is a frame at a usual rate, so
// that 0.7 s is 21 frames at 30 and not a hair less.
func wholeFrames(seconds float32) float64 {
	const ticks = 1200 // a multiple of 24, 25, 30, 48, 50, 60, 100 and 120
	t := float64(seconds)
	if whole := math.Round(t*ticks) / ticks; math.Abs(whole-t) <= t*keySlack {
		return whole
	}
	return t
}

func (r *clipReader) addChannel(m *motion, clip string, target gltf.AnimationChannelTarget, sampler *gltf.AnimationSampler, times []float32) error {
	node, path, ok := resolve(target)
	if !ok {
		r.warn("clip %q: animation of anything but nodes' transforms and morph weights is left out", clip)
		return nil
	}
	n, err := element("node", r.doc.Nodes, node)
	if err != nil {
		return err
	}
	c := channel{at: r.tree.place[node], path: path, track: track{times: times, width: 3, interpolation: sampler.Interpolation}}
	kind, list := gltf.AccessorVec3, &m.transforms
	switch path {
	case gltf.TRSRotation:
		kind, c.width = gltf.AccessorVec4, 4
	case gltf.TRSWeights:
		w := r.tree.weights[node]
		if w.count == 0 {
			if r.tree.shown[node] && n.Mesh != nil {
				r.warn("clip %q animates the weights of %s, which has no morph targets", clip, label("node", node, n.Name))
			}
			return nil
		}
		kind, list, c.at, c.width = gltf.AccessorScalar, &m.weights, w.first, w.count
	default:
	}
	if c.values, err = r.floats(r.values, sampler.Output, kind); err != nil {
		return fmt.Errorf("%s: %w", label("node", node, n.Name), err)
	}
	if want := int64(len(times)) * int64(c.keySize()); int64(len(c.values)) != want {
		return damaged("%s: accessor %d has %d numbers, where %d keys need %d", label("node", node, n.Name), sampler.Output, len(c.values), len(times), want)
	}
	*list = append(*list, c)
	return nil
}

var nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(translation|rotation|scale|weights)$`)

// resolve returns the property of a node that a channel animates, if it is one.
func resolve(target gltf.AnimationChannelTarget) (node int, path gltf.TRSProperty, ok bool) {
	var ext struct{ Pointer string }
	if found, err := extension(target.Extensions, extPointer, &ext); found || err != nil {
		match := nodePointer.FindStringSubmatch(ext.Pointer)
		if match == nil {
			return 0, 0, false
		}
		node, err = strconv.Atoi(match[1])
		return node, corePaths[match[2]], err == nil
	}
	if target.Node == nil {
		return 0, 0, false
	}
	return *target.Node, target.Path, true
}

func (r *clipReader) readTimes(index int) ([]float32, error) {
	if times, ok := r.times[index]; ok {
		return times, nil
	}
	times, err := r.floats(r.times, index, gltf.AccessorScalar)
	if err == nil && (len(times) == 0 || !slices.IsSorted(times)) {
		err = damaged("accessor %d has no key times, or has them out of order", index)
	}
	return times, err
}

func (r *clipReader) floats(cache map[int][]float32, index int, kind gltf.AccessorType) ([]float32, error) {
	a, err := r.accessor(index, kind)
	if err != nil {
		return nil, err
	}
	if cache[index] == nil {
		cache[index], err = a.floats()
	}
	return cache[index], err
}
