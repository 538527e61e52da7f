package gltf

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// planClips counts the keys of all clips against the limit, before any is read.
func (im *importer) planClips() {
	counted := map[int]bool{}
	for i, a := range im.doc.Animations {
		im.planClip(i, a, counted)
	}
}

func (im *importer) planClip(index int, a *gltf.Animation, counted map[int]bool) {
	defer abort.Wrap("%s", label{"clip", index, a.Name})
	for _, sampler := range a.Samplers {
		for _, i := range []int{sampler.Input, sampler.Output} {
			if counted[i] {
				continue
			}
			if counted[i] = true; i == sampler.Output && element("accessor", im.doc.Accessors, i).Type >= gltf.AccessorMat2 {
				continue // only a channel that is left out can use a matrix
			}
			keys := im.accessor(i, gltf.AccessorScalar, gltf.AccessorVec2, gltf.AccessorVec3, gltf.AccessorVec4)
			im.spend(keys.count, 4*keys.width)
		}
	}
}

func (im *importer) readClips() {
	im.rig.weights = slices.Clone(im.out.Rest.Weights)
	scene.Rename("clip", im.doc.Animations, func(a **gltf.Animation) *string { return &(*a).Name })
	for _, a := range im.doc.Animations {
		clip := im.readClip(a)
		abort.If(im.src.Limits.CheckSeconds(a.Name, clip.Duration))
		im.out.Clips = append(im.out.Clips, clip)
	}
}

func (im *importer) readClip(source *gltf.Animation) scene.Clip {
	defer abort.Wrap("clip %q", source.Name)
	m := &motion{rig: im.rig}
	var keys scene.KeyTimes
	first, last := float32(math.Inf(1)), float32(0)
	for _, c := range source.Channels {
		sampler := element("sampler", source.Samplers, c.Sampler)
		times := im.accessor(sampler.Input, gltf.AccessorScalar).keyTimes()
		scene.AddKeys(&keys, times, 0, 1)
		if first, last = min(first, times[0]), max(last, times[len(times)-1]); times[0] < 0 {
			im.warn("clip %q: what comes before time 0 is left out", source.Name)
		}
		im.addChannel(m, source.Name, c.Target, sampler, times)
	}
	slices.SortStableFunc(m.transforms, func(a, b channel) int { return a.at - b.at })
	start := wholeFrames(min(max(first, 0), last))
	return scene.Clip{
		Name: source.Name, Duration: wholeFrames(last), Motion: m,
		FirstKey: start, KeyRate: keys.Rate(start), Animates: im.animatedWeights(m),
	}
}

func (im *importer) animatedWeights(m *motion) []bool {
	if len(m.weights) == 0 {
		return nil
	}
	im.spend(len(im.rig.weights), 1)
	animates := make([]bool, len(im.rig.weights))
	for _, c := range m.weights {
		for i := c.at; i < c.at+c.width && !animates[i]; i++ {
			animates[i] = true
		}
	}
	return animates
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

func (im *importer) addChannel(m *motion, clip string, target gltf.AnimationChannelTarget, sampler *gltf.AnimationSampler, times []float32) {
	node, path, ok := resolve(target)
	if !ok {
		im.warn("clip %q: animation of anything but nodes' transforms and morph weights is left out", clip)
		return
	}
	n := element("node", im.doc.Nodes, node)
	defer abort.Wrap("%s", im.nodeLabel(node))
	c := channel{at: im.tree.place[node], path: path, track: track{times: times, width: 3, interpolation: sampler.Interpolation}}
	kind, list := gltf.AccessorVec3, &m.transforms
	switch path {
	case gltf.TRSRotation:
		kind, c.width = gltf.AccessorVec4, 4
	case gltf.TRSWeights:
		w := im.tree.weights[node]
		if w.count == 0 {
			if im.tree.shown[node] && n.Mesh != nil {
				im.warn("clip %q animates the weights of %s, which has no morph targets", clip, im.nodeLabel(node))
			}
			return
		}
		kind, list, c.at, c.width = gltf.AccessorScalar, &m.weights, w.first, w.count
	default:
	}
	c.values = im.accessor(sampler.Output, kind).floats()
	if want := int64(len(times)) * int64(c.keySize()); int64(len(c.values)) != want {
		damaged("accessor %d has %d numbers, where %d keys need %d", sampler.Output, len(c.values), len(times), want)
	}
	*list = append(*list, c)
}

var nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(translation|rotation|scale|weights)$`)

// resolve returns the property of a node that a channel animates, if it is one.
func resolve(target gltf.AnimationChannelTarget) (node int, path gltf.TRSProperty, ok bool) {
	if _, found := target.Extensions[extPointer]; found {
		var ext struct{ Pointer string }
		_ = abort.Try(func() { extension(target.Extensions, extPointer, &ext) }) // a damaged pointer matches nothing
		match := nodePointer.FindStringSubmatch(ext.Pointer)
		if match == nil {
			return 0, 0, false
		}
		node, err := strconv.Atoi(match[1])
		return node, corePaths[match[2]], err == nil
	}
	if target.Node == nil {
		return 0, 0, false
	}
	return *target.Node, target.Path, true
}
