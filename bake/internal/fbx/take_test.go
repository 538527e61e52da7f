package fbx

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// keys writes a curve with keys at the given whole seconds, all in one style.
func keys(seconds []int64, values []float64, flags keyFlags, data ...uint32) string {
	ticks := make([]int64, len(seconds))
	for i, s := range seconds {
		ticks[i] = s * second
	}
	return array("KeyTime", ticks) + array("KeyValueFloat", values) + array("KeyAttrFlags", uint32(flags)) +
		array("KeyAttrDataFloat", append(data, 0, 0, 0, 0)[:4]) + array("KeyAttrRefCount", len(seconds))
}

// curveFile has a take in which a curve moves a node along X.
func curveFile(curve string, stack ...string) []byte {
	return fileOf(model(1, "A", "Lcl Translation=7,8,9")+`
		AnimationStack: 2, "AnimStack::Take", "" { `+props(stack...)+` }
		AnimationLayer: 3, "AnimLayer::", "" { }
		AnimationCurveNode: 4, "AnimCurveNode::T", "" { }
		AnimationCurve: 5, "AnimCurve::", "" { `+curve+` }`,
		`C: "OO",3,2 C: "OO",4,3 C: "OP",4,1,"Lcl Translation" C: "OP",5,4,"d|X"`)
}

// hermite returns the middle of a cubic that lasts one second.
func hermite(from, to, out, in float64) float64 { return (from+to)/2 + (out-in)/8 }

func TestCurvesMatchClosedForms(t *testing.T) {
	bits := math.Float32bits
	const automatic = cubicKey | 0x100
	steps, rising := []int64{0, 1, 2, 3}, []float64{0, 1, 9, 10}
	ramp := keys([]int64{2, 4}, []float64{1, 3}, linearKey)
	beyond := func(mode string, repeats int) string {
		rule := fmt.Sprintf("-Extrapolation: { Type: %s Repetition: %d } ", mode, repeats)
		return ramp + "Pre" + rule + "Post" + rule
	}
	type samples map[float64]float64
	for name, c := range map[string]struct {
		curve string
		want  samples
	}{
		"linear":        {ramp, samples{0: 1, 2.5: 1.5, 9: 3}},
		"one key":       {keys([]int64{2}, []float64{5}, cubicKey), samples{0: 5, 9: 5}},
		"no keys":       {keys(nil, nil, linearKey), samples{1: 7}},
		"repeated time": {keys([]int64{0, 1, 1, 2}, rising, linearKey), samples{0.5: 0.5, 1: 9, 1.5: 9.5}},
		"constant":      {keys(steps, rising, constantKey), samples{0.99: 0, 1: 1, 1.99: 1, 3: 10}},
		"constant next": {keys(steps, rising, constantKey|constantNext), samples{0: 0, 0.01: 1, 1: 1, 1.5: 9}},
		"user":          {keys(steps, rising, cubicKey|userTangent, bits(4), bits(-2)), samples{1.5: hermite(1, 9, 4, -2)}},
		"level but bent": {
			keys(steps, []float64{1, 1, 1, 1}, cubicKey|userTangent, bits(4), bits(-4)), samples{0.5: 2},
		},
		// The control points are (0, 0), (1, 4), (1, 1) and (1, 1), and the parameter one half.
		"weighted": {
			keys(steps, rising, cubicKey|userTangent|weightedOut|weightedNextIn, bits(4), bits(9), 9999), samples{0.875: 2},
		},
		"automatic": {keys(steps, rising, automatic|timeIndependent), samples{0.5: hermite(0, 1, 1, 4.5)}},
		"automatic without overshoot": {
			keys(steps, rising, automatic|timeIndependent|noOvershoot), samples{0.5: hermite(0, 1, 0, 3)},
		},
		"automatic at a peak": {
			keys(steps, []float64{0, 4, 3, 0}, automatic|timeIndependent|noOvershoot), samples{1.5: hermite(4, 3, 0, -2)},
		},
		"automatic at a plateau": {
			keys(steps, []float64{0, 4, 4, 9}, automatic|flatAtPlateau), samples{0.5: hermite(0, 4, 4, 0), 1.3: 4},
		},
		"automatic over uneven spans": {
			keys([]int64{0, 1, 4}, []float64{0, 1, 10}, automatic), samples{0.5: hermite(0, 1, 1, 2)},
		},
		"automatic with a bias": {keys(steps, rising, automatic, bits(100), bits(100)), samples{1.5: hermite(1, 9, 8, 8)}},
		"keep a tangent's slope": {
			keys([]int64{2, 4}, []float64{1, 3}, cubicKey|userTangent, bits(4), bits(-2)) +
				"Pre-Extrapolation: { Type: K } Post-Extrapolation: { Type: K }", samples{1: -3, 5: 1},
		},
		"TCB as Catmull-Rom": {keys(steps, []float64{0, 1, 9, 13}, cubicKey|tcbTangent), samples{1.5: hermite(1, 9, 4.5, 6)}},
		"TCB tension":        {keys(steps, []float64{0, 1, 9, 13}, cubicKey|tcbTangent, bits(0.5)), samples{1.5: hermite(1, 9, 2.25, 3)}},
		"TCB corners":        {keys(steps, rising, cubicKey|tcbTangent, 0, bits(-1)), samples{1.25: 3}},
		"TCB bias":           {keys(steps, rising, cubicKey|tcbTangent, 0, 0, bits(1)), samples{1.5: hermite(1, 9, 1, 8)}},
		"keep slope":         {beyond("K", -1), samples{0: -1, 9: 8}},
		"repeat":             {beyond("R", -1), samples{0.5: 1.5, 8.5: 1.5}},
		"repeat once":        {beyond("R", 1), samples{4.5: 1.5, 8.5: 3}},
		"mirror":             {beyond("M", -1), samples{0.5: 2.5, 4.5: 2.5, 6.5: 1.5}},
		"relative repeat":    {beyond("A", -1), samples{0.5: -0.5, 8.5: 7.5}},
	} {
		s := mustImport(t, curveFile(c.curve, fmt.Sprint("LocalStop=", 9*second)))
		for seconds, x := range c.want {
			wantMatrix(t, fmt.Sprint(name, " at ", seconds), poseAt(s, 0, seconds).World[0], shift(x, 8, 9))
		}
	}
}

func TestOldKeysMatchClosedForms(t *testing.T) {
	// Each is the style of a key from 0 to 1, which lasts a second.
	for style, want := range map[string][2]float64{
		"L": {0.25, 0.25}, "C": {0.25, 0}, "C,s": {0.25, 0}, "C,n": {0.25, 1},
		"U,s,4,-2,n": {0.5, hermite(0, 1, 4, -2)}, "U,b,4,-2": {0.5, hermite(0, 1, 4, -2)},
		"U,a,n": {0.25, 0.15625}, "U,p,7,7,n,n": {0.25, 0.15625}, "U,t,0.5,0,0": {0.5, hermite(0, 1, 0.5, 0)},
		"U,s,0,0,a,1,0": {0.875, 0.5}, "U,s,0,0,r,1": {0.75, 0.5}, "U,s,0,0,l,1": {0.25, 0.5},
	} {
		s := mustImport(t, fmt.Appendf(fileOf(`Model: "Model::A", "Null" { }`, ""), `Takes: { Take: "T" { Model: "Model::A" {
			Channel: "Transform" { Channel: "T" { Channel: "X" { Key: 0,0,%s,%d,1,L } } } } } }`, style, second))
		wantMatrix(t, style, poseAt(s, 0, want[0]).World[0], shift(want[1], 0, 0))
	}
}

func TestVersion7100PrintsSlopesAsFloatsAndKeepsShapesInTheGeometry(t *testing.T) {
	curve := array("KeyTime", 0, second) + array("KeyValueFloat", 0, 100) + array("KeyAttrFlags", 1032) +
		array("KeyAttrDataFloat", 400, -2.5, 0, 0) + array("KeyAttrRefCount", 2)
	s := mustImport(t, bytes.Replace(meshFile(twoQuads+props("Smile=20")+`Shape: "Smile" { Indexes: 0 Vertices: 0,0,1 }`,
		`AnimationStack: 3, "", "" { } AnimationLayer: 4, "", "" { } AnimationCurveNode: 5, "", "" { } AnimationCurve: 6, "", "" { `+curve+" }",
		`C: "OO",4,3 C: "OO",5,4 C: "OP",5,2,"Smile" C: "OP",6,5,"d|Smile"`), []byte("7500"), []byte("7100"), 1))
	got := []float64{s.Rest.Weights[0], poseAt(s, 0, 0.5).Weights[0]}
	if want := []float64{0.2, hermite(0, 1, 4, -0.025)}; !near(got, want, 1e-6) {
		t.Errorf("the stored and the animated weight are %v, want %v", got, want)
	}
}

func TestTakeRunsFromItsOwnStart(t *testing.T) {
	ramp := keys([]int64{2, 10}, []float64{2, 10}, linearKey)
	summary := fmt.Sprintf(`Takes: { Take: "Take" { LocalTime: %d,%d } }`, 4*second, 5*second)
	newUnit := `FBXHeaderVersion: 1004 OtherFlags: { TCDefinition: 0 } FBXVersion`
	for name, c := range map[string]struct {
		data            []byte
		first, duration float64
	}{
		"stated":       {curveFile(ramp, fmt.Sprint("LocalStart=", 3*second), fmt.Sprint("LocalStop=", 6*second)), 3, 3},
		"one frame":    {curveFile(ramp, fmt.Sprint("LocalStart=", 3*second), fmt.Sprint("LocalStop=", 3*second)), 3, 0},
		"in a summary": {append(curveFile(ramp), summary...), 4, 1},
		"by its keys":  {curveFile(ramp), 2, 8},
		"in new ticks": {bytes.Replace(curveFile(ramp, "LocalStop=282240000"), []byte("FBXVersion"), []byte(newUnit), 1), 2, 2},
	} {
		s := mustImport(t, c.data)
		if first := poseAt(s, 0, 0).World[0][12]; first != c.first || s.Clips[0].Duration != c.duration {
			t.Errorf("%s: starts at %v and lasts %v s, want %v and %v", name, first, s.Clips[0].Duration, c.first, c.duration)
		}
	}
}

func TestFramesLandOnSteppedKeys(t *testing.T) {
	const frames, start = 90, 7
	var ticks, values []int64
	for i := range int64(frames) {
		ticks, values = append(ticks, (start+i)*second/30), append(values, i)
	}
	s := mustImport(t, curveFile(array("KeyTime", ticks)+array("KeyValueFloat", values)+
		array("KeyAttrFlags", 2)+array("KeyAttrDataFloat", 0, 0, 0, 0)+array("KeyAttrRefCount", frames)))
	for i := range frames {
		if got := poseAt(s, 0, float64(i)/30).World[0][12]; got != float64(i) {
			t.Errorf("frame %d shows key %v", i, got)
		}
	}
}

func TestLayersBlendByTheirModeAndWeight(t *testing.T) {
	var objects, connections string
	for i, c := range []struct{ property, x, y, z string }{
		{"Translation", "2", "0", "0"}, {"Rotation", "0", "0", "40"}, {"Scaling", "4", "4", "4"},
		{"Translation", "4", "2", "0"}, {"Rotation", "0", "0", "80"}, {"Scaling", "9", "9", "9"},
	} {
		objects += fmt.Sprintf(`AnimationCurveNode: %d, "", "" { %s } `, 10+i, props("d|X="+c.x, "d|Y="+c.y, "d|Z="+c.z))
		connections += fmt.Sprintf(`C: "OO",%d,%d C: "OP",%[1]d,1,"Lcl %[3]s" `, 10+i, 3+i/3, c.property)
	}
	pose := func(x, y, degrees, scale float64) mgl64.Mat4 {
		return product(shift(x, y, 0), turn("Z", 0, 0, degrees), stretch(scale, scale, scale))
	}
	world := func(objects, connections string, upper ...string) mgl64.Mat4 {
		objects += model(1, "A", "Lcl Translation=7,7,7") + `AnimationStack: 2, "", "" { } AnimationLayer: 3, "", "" { }
			AnimationLayer: 4, "", "" { ` + props(upper...) + " }"
		return poseAt(mustImport(t, fileOf(objects, connections+`C: "OO",3,2 C: "OO",4,2`)), 0, 0).World[0]
	}
	for _, c := range []struct {
		upper []string
		want  mgl64.Mat4
	}{
		{nil, pose(6, 2, 120, 36)},
		{[]string{"Weight=50"}, pose(4, 1, 80, 12)},
		{[]string{"Weight=50", "RotationAccumulationMode=1", "ScaleAccumulationMode=1"}, pose(4, 1, 80, 8.5)},
		{[]string{"BlendMode=1"}, pose(4, 2, 80, 9)},
		{[]string{"BlendMode=2", "Weight=50"}, pose(3, 1, 60, 6)},
		{[]string{"BlendMode=2"}, pose(4, 2, 80, 9)},
		{[]string{"Mute=1"}, pose(2, 0, 40, 4)},
	} {
		wantMatrix(t, fmt.Sprint(c.upper), world(objects, connections, c.upper...), c.want)
	}
	wantMatrix(t, "an animated weight", world(
		objects+`AnimationCurveNode: 20, "", "" { } AnimationCurve: 21, "", "" { `+keys([]int64{0}, []float64{50}, linearKey)+" }",
		connections+`C: "OP",20,4,"Weight" C: "OP",21,20,"d|Weight" `), pose(4, 1, 80, 12))
	tilted := string(bytes.Replace([]byte(objects), []byte(props("d|X=0", "d|Y=0", "d|Z=80")), []byte(props("d|X=30", "d|Y=0", "d|Z=0")), 1))
	wantMatrix(t, "rotations about two axes", world(tilted, connections), pose(6, 2, 40, 36).Mul4(turn("X", 30, 0, 0)))
}

func TestWhatCannotBeBakedIsWarnedOf(t *testing.T) {
	data := curveFile(keys([]int64{0, 1}, []float64{1, 0}, constantKey))
	for old, text := range map[string]string{
		`"Null"`: `"Mesh"`, `4,1,"Lcl Translation"`: `4,1,"Visibility"`,
		"Objects: {": `Objects: { Constraint: 8, "", "Aim" { } Model: 9, "Model::Hood", "NurbsSurface" { }`,
	} {
		data = bytes.Replace(data, []byte(old), []byte(text), 1)
	}
	s := mustImport(t, data)
	wantWarning(t, s, "Visibility", `"A"`)
	wantWarning(t, s, "constraints")
	wantWarning(t, s, "Hood")
}
