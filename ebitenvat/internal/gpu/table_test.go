package gpu

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
)

// marked returns a texture whose red is a mark, and whose green is the side of each level.
func marked(mark uint8, side int) baked.Texture {
	t := baked.Texture{Width: side, Height: side}
	for ; side > 0; side /= 2 {
		t.Pix = append(t.Pix, slices.Repeat([]byte{mark, uint8(side), 0, 255}, side*side)...)
	}
	return t
}

// halvesOf returns a maker of unlit squares, with one texture on the left and one on the right.
func halvesOf(t *testing.T) func(left, right baked.Texture, deviceSide int) *Model {
	half := func(name string, x float64) figure.Part {
		dot := &figure.Map{Nearest: true, Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
		surface := figure.Square.With(func(p *figure.Vertex, u, _ float64) { p.Position[0], p.UV[0] = x+u, p.UV[0].Mul(0.01) })
		return figure.Part{Name: name, Surface: surface, Material: figure.Material{Unlit: true, ColorMap: dot}}
	}
	plain := figureOf(t, half("left", -1), half("right", 0))
	plain.Deallocate()
	return func(left, right baked.Texture, deviceSide int) *Model {
		d := *plain.Data
		d.Textures = []baked.Texture{left, right}
		m := NewModel(&d)
		if err := m.Fit(deviceSide); err != nil {
			t.Fatal(err)
		}
		return m
	}
}

// halvesShown renders a cell for each skin in one batch, and returns the color of each half.
func halvesShown(r *rig, m *Model, skins ...uint8) (colors []color.RGBA) {
	var jobs []frame.Job
	for i, skin := range skins {
		jobs = append(jobs, frontJob(m, image.Rect(8*i, 0, 8*i+8, 8), mgl32.Vec3{}, 1))
		jobs[i].Skin = skin
	}
	m.Upload()
	r.render(1, m, jobs...)
	texels := r.plane(colorPlane)
	for i := range 2 * len(skins) {
		colors = append(colors, texels.RGBAAt(4*i+2, 4))
	}
	return colors
}

func finestOf(textures ...baked.Texture) (colors []color.RGBA) {
	for _, t := range textures {
		colors = append(colors, color.RGBA{t.Pix[0], t.Pix[1], 0, 255})
	}
	return colors
}

func tableCount() int {
	tables.Lock()
	defer tables.Unlock()
	return len(tables.list)
}

func TestModelsKeepTheirTexturesAsOthersComeAndGo(t *testing.T) {
	r, halves, random := newRig(t, 32, Settings{Shading: -1}), halvesOf(t), rand.New(rand.NewPCG(1, 2))
	before := tableCount()
	pick := func() baked.Texture { n := random.IntN(12); return marked(uint8(20*n), 8<<(n%3)) }
	var models []*Model
	var skins [][2][]color.RGBA
	for range 8 {
		left, right := pick(), pick()
		m := halves(left, right, 64) // with room for two of the largest, so that tables fill up
		m.SetSkin(1, nil)
		models, skins = append(models, m), append(skins, [2][]color.RGBA{finestOf(left, right), finestOf(left, right)})
	}
	for step := range 200 {
		i := random.IntN(len(models))
		switch m := models[i]; random.IntN(4) {
		case 0:
			m.Deallocate()
		case 1:
			right := pick()
			m.SetSkin(1, map[int]baked.Texture{1: right})
			skins[i][1][1] = finestOf(right)[0]
		default:
			if got, want := halvesShown(r, m, 1, 0, 1), slices.Concat(skins[i][1], skins[i][0], skins[i][1]); !slices.Equal(got, want) {
				t.Fatalf("at step %d, model %d shows %v, want %v", step, i, got, want)
			}
		}
	}
	if n := testing.AllocsPerRun(5, func() { Bytes(models) }); n > 0 {
		t.Errorf("counting the bytes allocates %v times", n)
	}
	for _, m := range models {
		m.Deallocate()
	}
	if n := tableCount(); n > before {
		t.Errorf("%d tables outlive their models", n-before)
	}
}

func TestAModelThatBridgesTwoTablesMergesThem(t *testing.T) {
	halves, x, y := halvesOf(t), marked(1, 32), marked(2, 32)
	models := []*Model{halves(x, x, 2048), halves(y, y, 2048), halves(x, y, 2048)}
	meshes := models[0].bytes
	// One texture of 1,365 texels takes an image of 64x32, and two one of 64x64.
	for i, want := range []int64{64 * 32, 2 * 64 * 32, 64 * 64} {
		defer models[i].Deallocate()
		if got := Bytes(models[:i+1]) - int64(i+1)*meshes; got != 4*want {
			t.Errorf("the textures of %d models take %d bytes, want %d", i+1, got, 4*want)
		}
	}
}

func TestASmallDeviceDoesWithoutTheFinestLevels(t *testing.T) {
	r, halves := newRig(t, 32, Settings{Shading: -1}), halvesOf(t)
	for side, want := range map[int]uint8{256: 128, 128: 64, 64: 32} {
		m := halves(marked(1, 128), marked(2, 16), side)
		if got := halvesShown(r, m, 0); got[0].G != want || got[1].G != 16 || m.skins.list[0].table.size().X > side {
			t.Errorf("with images of %d, the sides are %d and %d, want %d and 16", side, got[0].G, got[1].G, want)
		}
		m.Deallocate()
	}
}

func TestACollectedModelLeavesItsTable(t *testing.T) {
	halves := halvesOf(t)
	m := halves(marked(3, 8), marked(4, 8), 2048)
	m.Upload()
	s := m.skins.list[0]
	placed := func() bool {
		tables.Lock()
		defer tables.Unlock()
		return s.table != nil
	}
	for tries := 0; placed(); tries++ {
		if runtime.GC(); tries == 1000 {
			t.Fatal("the table keeps it")
		}
		time.Sleep(time.Millisecond)
	}
}
