package fbx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// target is a property that a take may animate.
type target struct {
	object   *object
	property string
}

// interval is a range of ticks. The zero value means that a file gives none.
type interval struct{ start, stop float64 }

// take is a clip being read.
type take struct {
	*importer
	motion
	name   string
	stated interval
	keyed  interval // from its first key to its last
	moving []*curve
}

// trackCost is the memory of a track, with room for its list to grow.
const trackCost = 128

func (im *importer) readClips() {
	// Version 6 keeps the curves in these records. Version 7 repeats only the times.
	stacks, summaries := im.ofClass("AnimationStack"), map[string]*record{}
	ticksPerSecond := im.timeUnit()
	begin := func(name string) *take {
		return &take{
			importer: im, name: name, keyed: interval{math.Inf(1), math.Inf(-1)},
			motion: motion{rig: im.rig, ticksPerSecond: ticksPerSecond},
		}
	}
	takes := im.root.child("Takes")
	if takes == nil && im.version == oldestVersion {
		im.warn("the file has no list of takes; if it should have animation, it is cut off")
	}
	for r := range takes.all("Take") {
		if summaries[r.text(0)] = r; len(stacks) == 0 {
			t := begin(r.text(0))
			t.readLegacy(r)
			t.addClip()
		}
	}
	for _, stack := range stacks {
		t := begin(stack.label)
		t.readStack(stack, summaries[stack.label])
		t.addClip()
	}
	scene.Rename("clip", im.scene.Clips, func(c *scene.Clip) *string { return &c.Name })
}

// timeUnit returns the ticks in a second, the same in all files but those that opt in to FBX 2020's new unit.
func (f *file) timeUnit() float64 {
	const oldUnit = 127
	header := f.root.child("FBXHeaderExtension")
	if header.child("FBXHeaderVersion").number(0, 0) >= 1004 &&
		header.child("OtherFlags").child("TCDefinition").number(0, oldUnit) != oldUnit {
		return 141120000
	}
	return 46186158000
}

func (t *take) addClip() {
	span := t.stated
	if span == (interval{}) || span.stop < span.start {
		span = t.keyed
	}
	if span.stop < span.start {
		span = interval{}
	}
	t.start = span.start
	seconds := (span.stop - span.start) / t.ticksPerSecond
	abort.If(t.limits.CheckSeconds(t.name, seconds))
	m := t.motion // a copy, so that the clip does not keep the file in memory
	clip := scene.Clip{Name: t.name, Duration: seconds, Motion: &m}
	if t.keyed.start > span.start && t.keyed.start < span.stop && !slices.ContainsFunc(t.moving, (*curve).movesBeforeKeys) {
		clip.FirstKey = (t.keyed.start - span.start) / t.ticksPerSecond
	}
	var keys scene.KeyTimes
	for _, c := range t.moving {
		scene.AddKeys(&keys, c.times, span.start, t.ticksPerSecond)
	}
	clip.KeyRate, clip.Animates = keys.Rate(clip.FirstKey), t.animatedWeights()
	t.scene.Clips = append(t.scene.Clips, clip)
}

func (t *take) animatedWeights() []bool {
	r, sliders := t.motion.rig, map[int]bool{}
	for _, l := range t.layers {
		for _, tr := range l.tracks {
			if tr.slot >= len(r.nodes)*nodeSlots {
				sliders[tr.slot] = true
			}
		}
	}
	if len(sliders) == 0 {
		return nil
	}
	t.spend(r.weights, 1)
	animates := make([]bool, r.weights)
	for _, c := range r.channels {
		for i := range c.targets() {
			animates[c.firstWeight+i] = sliders[c.slot]
		}
	}
	return animates
}

func readInterval(r *record) interval { return interval{r.number(0, 0), r.number(1, 0)} }

func (t *take) readStack(stack *object, summary *record) {
	t.stated = cmp.Or(
		interval{stack.scalar("LocalStart", 0), stack.scalar("LocalStop", 0)},
		readInterval(summary.child("LocalTime")),
		interval{stack.scalar("ReferenceStart", 0), stack.scalar("ReferenceStop", 0)},
	)
	layers := stack.list("AnimationLayer", "")
	solo := slices.ContainsFunc(layers, func(o *object) bool { return o.scalar("Solo", 0) != 0 })
	for i, o := range layers {
		if o.scalar("Mute", 0) != 0 || i > 0 && solo && o.scalar("Solo", 0) == 0 {
			continue
		}
		t.spend(2, trackCost)
		l := t.readLayer(o)
		if i == 0 {
			l.mode = blendOverride // The base layer replaces the stored values.
		}
		t.layers = append(t.layers, l)
	}
}

func (t *take) readLayer(o *object) layer {
	l := layer{
		mode:            blendMode(o.scalar("BlendMode", 0)),
		weight:          track{constant: mgl64.Vec3{o.scalar("Weight", 100)}},
		composeRotation: o.scalar("RotationAccumulationMode", 0) == 0,
		composeScale:    o.scalar("ScaleAccumulationMode", 0) == 0,
	}
	for curveNode, property := range o.from("AnimationCurveNode", "") {
		if property == "Weight" {
			l.weight = t.readTrack(curveNode, property, l.weight.constant)
			continue
		}
		t.spend(len(curveNode.outputs), trackCost)
		for _, out := range curveNode.outputs {
			if out.property != "" && out.class != "AnimationLayer" {
				t.animate(&l, target{out.object, out.property}, func(rest mgl64.Vec3) track { return t.readTrack(curveNode, out.property, rest) })
			}
		}
	}
	return l
}

// animate adds a track to a layer if the rig has its target, and otherwise
// warns of any that would have been seen.
func (t *take) animate(l *layer, to target, read func(rest mgl64.Vec3) track) {
	slot, found := t.slots[to]
	if node, ok := t.nodeIndex[to.object]; ok && !found {
		i := slices.Index(nodeProperties[:], to.property)
		slot, found = node*nodeSlots+i, i >= 0
	}
	if found {
		tr := read(t.motion.rig.rest[slot])
		tr.slot = slot
		l.tracks = append(l.tracks, tr)
		return
	}
	o := to.object
	if o.class == "Material" || o.class == "Texture" || o.kind == "Mesh" && to.property == "Visibility" {
		if read(mgl64.Vec3{}).curves != [3]*curve{} {
			t.warn("the animation of %.80q on %.80q is ignored; only transforms and blend shapes are baked", to.property, o.label)
		}
	}
}

var components = []string{"d|X", "d|Y", "d|Z"}

func (t *take) readTrack(curveNode *object, property string, rest mgl64.Vec3) track {
	tr := track{constant: rest}
	// A scalar's one component is named after the property.
	tr.constant[0] = curveNode.scalar("d|"+property, rest[0])
	for i, name := range components {
		tr.constant[i] = curveNode.scalar(name, tr.constant[i])
	}
	for o, component := range curveNode.from("AnimationCurve", "") {
		c, known := t.curves[o]
		if !known {
			c = readCurve(o.record, t.ticksPerSecond)
			t.curves[o] = c
		}
		t.setCurve(&tr, max(slices.Index(components, component), 0), c)
	}
	return tr
}

func (t *take) setCurve(tr *track, component int, c *curve) {
	if c == nil {
		return
	}
	t.spend(len(c.times), 1)
	t.keyed = interval{min(t.keyed.start, c.times[0]), max(t.keyed.stop, c.times[len(c.times)-1])}
	tr.constant[component] = c.values[0]
	if !c.isConstant() {
		tr.curves[component], t.moving = c, append(t.moving, c)
	}
}

var legacyTransform = map[string]string{"T": "Lcl Translation", "R": "Lcl Rotation", "S": "Lcl Scaling"}

// readLegacy reads a take of version 6, which lists objects and their channels.
func (t *take) readLegacy(r *record) {
	t.stated = cmp.Or(readInterval(r.child("LocalTime")), readInterval(r.child("ReferenceTime")))
	l := layer{mode: blendOverride}
	for animated := range r.all("") {
		o := t.byID[identify(animated, 0)]
		if o == nil {
			continue
		}
		add := func(property string, channel *record) {
			t.animate(&l, target{o, property}, func(rest mgl64.Vec3) track { return t.readLegacyTrack(channel, rest) })
		}
		for channel := range animated.all("Channel") {
			if name := channel.text(0); name != "Transform" {
				add(name, channel)
				continue
			}
			for part := range channel.all("Channel") {
				add(legacyTransform[part.text(0)], part)
			}
		}
	}
	t.layers = []layer{l}
}

func (t *take) readLegacyTrack(channel *record, rest mgl64.Vec3) track {
	tr := track{constant: rest}
	read := func(component int, r *record) {
		tr.constant[component] = r.child("Default").number(0, tr.constant[component])
		t.setCurve(&tr, component, readLegacyCurve(r, t.ticksPerSecond))
	}
	read(0, channel)
	for r := range channel.all("Channel") {
		if i := slices.Index(components, "d|"+r.text(0)); i >= 0 {
			read(i, r)
		}
	}
	return tr
}
