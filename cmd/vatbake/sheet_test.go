package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// asepriteFile has the fields and the types that Aseprite writes with --format json-array --list-tags --list-slices.
type asepriteFile struct {
	Frames []struct {
		Filename                string
		Frame, SpriteSourceSize asepriteRect
		Rotated, Trimmed        bool
		SourceSize              struct{ W, H int }
		Duration                int

		Pivot   image.Point
		Sockets map[string]struct{ X, Y float64 }
		Events  []struct {
			Name     string
			Duration int
		}
	}
	Meta struct {
		App, Version, Image, Format, Scale string
		Size                               struct{ W, H int }
		FrameTags                          []struct {
			Name, Direction, Repeat string
			From, To                int
		}
		Slices []struct {
			Keys []struct{ Pivot image.Point }
		}

		NormalMap      string
		Pages          []string
		PixelsPerMeter float64
	}
	page *image.NRGBA
}

type asepriteRect struct{ X, Y, W, H int }

func (r asepriteRect) bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }

func readPicture(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	img, err := png.Decode(strings.NewReader(read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewNRGBA(img.Bounds())
	draw.Draw(picture, picture.Rect, img, image.Point{}, draw.Src)
	return picture
}

// readSheet also checks all that holds for every sheet.
func readSheet(t *testing.T, path string) *asepriteFile {
	t.Helper()
	s := new(asepriteFile)
	if err := json.Unmarshal([]byte(read(t, path)), s); err != nil {
		t.Fatal(err)
	}
	if s.page = readPicture(t, filepath.Join(filepath.Dir(path), s.Meta.Image)); s.page.Rect.Size() != image.Pt(s.Meta.Size.W, s.Meta.Size.H) {
		t.Errorf("the page is %v, but its JSON says %v", s.page.Rect, s.Meta.Size)
	}
	outside := image.NewNRGBA(s.page.Rect)
	copy(outside.Pix, s.page.Pix)
	for i, f := range s.Frames {
		r, source := f.Frame.bounds(), f.SpriteSourceSize.bounds()
		if !r.In(s.page.Rect) || coveredIn(s.page, r) != r || source.Size() != r.Size() || !source.In(image.Rect(0, 0, f.SourceSize.W, f.SourceSize.H)) {
			t.Fatalf("%s is not trimmed, or lies outside its page or its canvas: %+v", f.Filename, f)
		}
		if source.Min.Add(f.Pivot) != s.Meta.Slices[0].Keys[0].Pivot || f.SourceSize != s.Frames[0].SourceSize {
			t.Fatalf("%s has another pivot or canvas than the sheet: %+v", f.Filename, f)
		}
		for _, other := range s.Frames[:i] {
			if other.Frame.bounds().Overlaps(r.Inset(-1)) || other.Filename == f.Filename {
				t.Fatalf("%s touches %s", f.Filename, other.Filename)
			}
		}
		draw.Draw(outside, r, image.Transparent, image.Point{}, draw.Src)
	}
	if r := coveredIn(outside, outside.Rect); !r.Empty() {
		t.Errorf("the pixels in %v belong to no frame", r)
	}
	return s
}

func coveredIn(img *image.NRGBA, r image.Rectangle) (covered image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if img.NRGBAAt(x, y).A > 0 {
				covered = covered.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return covered
}

const sheetRecipe = `model = "squire.glb"
lods = ["none"]
sockets = ["hand.r"]
skins = [{ name = "Moss", material = "Team", base_color = "moss.png" }]
clips = [
  { clip = "walk", name = 'walk "é"', loop = true, events = [{ name = "step", time = 0.4 }] },
  { clip = "death", loop = false, events = [{ name = "fall", time = 0.55, duration = 0.25 }, { name = "end", time = 1.2 }] },
]
`

// sheetWorkspace has squire.toml, and the squire.vat that it makes.
func sheetWorkspace(t *testing.T) {
	t.Helper()
	workspace(t)
	moss, file := image.NewNRGBA(image.Rect(0, 0, 1, 1)), new(bytes.Buffer)
	moss.Set(0, 0, color.NRGBA{0, 255, 0, 255})
	if err := png.Encode(file, moss); err != nil {
		t.Fatal(err)
	}
	write(t, "moss.png", file.String())
	write(t, "squire.toml", sheetRecipe)
	succeed(t, "bake", "squire.toml")
}

func TestASheetHasAsepritesKeys(t *testing.T) {
	sheetWorkspace(t)
	succeed(t, "sheet", "squire.vat", "--pixels", "8")
	var file struct {
		Frames []map[string]json.RawMessage
		Meta   map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(read(t, "squire_sheet.json")), &file); err != nil {
		t.Fatal(err)
	}
	const rect = `\{"x":\d+,"y":\d+,"w":\d+,"h":\d+\}`
	const size = `\{"w":\d+,"h":\d+\}`
	maps.Copy(file.Meta, file.Frames[0])
	for key, form := range map[string]string{
		"filename": `".+"`, "frame": rect, "rotated": "false", "trimmed": "true", "spriteSourceSize": rect, "sourceSize": size, "duration": "100",
		"app": `".+"`, "version": `".+"`, "image": `"squire_sheet.png"`, "format": `"RGBA8888"`, "size": size, "scale": `"1"`,
		"frameTags": `\[\{"name":".+?","from":0,"to":7,"direction":"forward","color":"#[0-9a-f]{8}",.*`,
		"slices":    `\[\{"name":"pivot","color":"#[0-9a-f]{8}","keys":\[\{"frame":0,"bounds":` + rect + `,"pivot":\{"x":\d+,"y":\d+\}\}\]\}\]`,
	} {
		var value bytes.Buffer
		if err := json.Compact(&value, file.Meta[key]); err != nil || !regexp.MustCompile("^"+form+"$").Match(value.Bytes()) {
			t.Errorf("%s is %.200s", key, &value)
		}
	}
}

func TestASheetHasEachClipInEachDirection(t *testing.T) {
	sheetWorkspace(t)
	succeed(t, "sheet", "squire.vat", "-o", "out/s.png", "--directions", "4", "--pixels", "40", "--rate", "7", "--pitch-degrees", "0", "--socket", "head")
	s := readSheet(t, "out/s.json")
	var tags []string
	for _, tag := range s.Meta.FrameTags {
		length, events := 0, ""
		for i, f := range s.Frames[tag.From : tag.To+1] {
			for _, e := range f.Events {
				events += fmt.Sprintf(" %s@%d+%d", e.Name, i, e.Duration)
			}
			length += f.Duration
		}
		tags = append(tags, fmt.Sprintf("%s %d-%d %q %dms%s", tag.Name, tag.From, tag.To, tag.Repeat, length, events))
	}
	if len(tags) != 8 || tags[1] != `walk "é"_1 6-11 "" 800ms step@3+0` || tags[7] != `death_3 48-55 "1" 1200ms fall@3+250 end@7+0` {
		t.Fatalf("the tags are %q", tags)
	}
	if f := s.Frames[0]; math.Abs(float64(f.Frame.H-40)) > 1 || math.Abs(float64(f.Pivot.Y-f.Frame.H)) > 1 {
		t.Errorf("the model should stand 40 px tall on its pivot: %+v", f)
	}
	if first, last := s.Frames[24].Frame, s.Frames[31].Frame; last.H > first.H*2/3 {
		t.Errorf("death should end on the ground, but goes from %v to %v", first, last)
	}

	var pose struct{ Sockets map[string][16]float64 }
	if err := json.Unmarshal([]byte(succeed(t, "pose", "squire.vat", "--time", "0.4", "--json")), &pose); err != nil {
		t.Fatal(err)
	}
	hand := pose.Sockets["hand.r"]
	for direction, right := range []float64{hand[12], hand[14], -hand[12], -hand[14]} {
		f, scale := s.Frames[6*direction+3], s.Meta.PixelsPerMeter
		got := f.Sockets["hand.r"]
		if math.Hypot(got.X-float64(f.Pivot.X)-right*scale, got.Y-float64(f.Pivot.Y)+hand[13]*scale) > 0.01 || len(f.Sockets) != 2 {
			t.Errorf("direction %d: the sockets are %v, with the pivot at %v", direction, f.Sockets, f.Pivot)
		}
	}
}

func TestASheetIsTheSameFromARecipeAndItsVAT(t *testing.T) {
	sheetWorkspace(t)
	for _, source := range []string{"squire.vat", "squire.toml"} {
		succeed(t, "sheet", source, "-o", source+"s/s.png", "--pixels", "12", "--clip", "death")
	}
	if read(t, "squire.vats/s.png") != read(t, "squire.tomls/s.png") || read(t, "squire.vats/s.json") != read(t, "squire.tomls/s.json") {
		t.Error("the sheets differ")
	}
}

func TestASheetShowsWhatIsChosen(t *testing.T) {
	sheetWorkspace(t)
	picture := func(source string, flags ...string) (covered, partly, green int) {
		succeed(t, append([]string{"sheet", source, "-o", "s.png", "--clip", "0", "--rate", "0.1", "--directions", "2"}, flags...)...)
		for pix := readSheet(t, "s.json").page.Pix; len(pix) > 0; pix = pix[4:] {
			if pix[3] == 0 {
				continue
			}
			if covered++; pix[3] < 255 {
				partly++
			}
			if pix[1]/2 > max(pix[0], pix[2]) {
				green++
			}
		}
		return covered, partly, green
	}
	covered, partly, green := picture("squire.vat")
	if partly == 0 || green > 0 {
		t.Errorf("plain: %d pixels are partly covered, and %d green", partly, green)
	}
	if _, partly, green := picture("squire.vat", "--pixel-art", "--skin", "Moss"); partly > 0 || green < 100 {
		t.Errorf("pixel art in a skin: %d pixels are partly covered, and %d green", partly, green)
	}
	if bare, _, _ := picture("squire.vat", "--hide-part", "Helmet", "--hide-part", "Shield"); bare >= covered-50 {
		t.Errorf("%d pixels are covered without two parts, and %d with them", bare, covered)
	}
	if same, _, _ := picture("squire.vat", "--hide-part", "Helmet", "--show-part", "Helmet"); same != covered {
		t.Errorf("%d pixels are covered with a part shown again, want %d", same, covered)
	}
	plain, _, _ := picture("squire.glb")
	if armed, _, _ := picture("squire.glb", "--prop", ownModel("axe.glb")+"=Shield"); armed <= plain+20 {
		t.Errorf("%d pixels are covered with a prop, and %d without", armed, plain)
	}
}

func TestANormalMapFacesOutward(t *testing.T) {
	sheetWorkspace(t)
	succeed(t, "sheet", "squire.vat", "-o", "s.png", "--rate", "0.1", "--directions", "3", "--normal-map")
	s := readSheet(t, "s.json")
	normals := readPicture(t, s.Meta.NormalMap)
	for _, f := range s.Frames {
		// Where the pixel to the right, or the one above, is empty, normals lean that way.
		var right, up, toward, count int
		for y := f.Frame.Y; y < f.Frame.Y+f.Frame.H; y++ {
			for x := f.Frame.X; x < f.Frame.X+f.Frame.W; x++ {
				n := normals.NRGBAAt(x, y)
				if n.A != s.page.NRGBAAt(x, y).A {
					t.Fatalf("the alphas differ at (%d, %d)", x, y)
				} else if n.A == 0 {
					continue
				}
				if toward, count = toward+int(n.B)-128, count+1; normals.NRGBAAt(x+1, y).A == 0 {
					right += int(n.R) - 128
				}
				if normals.NRGBAAt(x, y-1).A == 0 {
					up += int(n.G) - 128
				}
			}
		}
		if right < 30*f.Frame.H || up < 30*f.Frame.W || toward < 64*count {
			t.Errorf("%s: the normals sum to %d on the right, %d on top and %d toward the viewer", f.Filename, right, up, toward)
		}
	}
}

func TestAPreviewPlaysTheSheet(t *testing.T) {
	sheetWorkspace(t)
	for _, output := range []string{"s.png", "s.gif", "s.gif"} {
		succeed(t, "sheet", "squire.vat", "-o", output, "--pixels", "32", "--directions", "2")
	}
	succeed(t, "sheet", "squire.vat", "-o", "fast.gif", "--pixels", "4", "--rate", "120")
	if fast, err := gif.DecodeAll(strings.NewReader(read(t, "fast.gif"))); err != nil || len(fast.Delay) != 100 || slices.Max(fast.Delay) != 2 {
		t.Errorf("two seconds at a high rate: got %v and %+v", err, fast.Delay)
	}
	s := readSheet(t, "s.json")
	movie, err := gif.DecodeAll(strings.NewReader(read(t, "s.gif")))
	if err != nil || len(movie.Image) != 20 || slices.Max(movie.Delay) != 10 || slices.Min(movie.Delay) != 10 {
		t.Fatalf("got %v and %+v", err, movie)
	}
	f := s.Frames[8+3] // the fourth of the second direction
	for y := range f.Frame.H {
		for x := range f.Frame.W {
			want := s.page.NRGBAAt(f.Frame.X+x, f.Frame.Y+y)
			got := color.NRGBAModel.Convert(movie.Image[3].At(f.SourceSize.W+f.SpriteSourceSize.X+x, f.SpriteSourceSize.Y+y)).(color.NRGBA)
			if apart := math.Hypot(float64(got.R)-float64(want.R), float64(got.B)-float64(want.B)); want.A == 255 && apart > 16 {
				t.Fatalf("(%d, %d) is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestASheetThatCannotFitSaysWhatWould(t *testing.T) {
	sheetWorkspace(t)
	args := []string{"sheet", "squire.vat", "-o", "s.png", "--max-size", "100", "--max-pages", "3", "--directions", "3", "--pixels"}
	_, _, refusal := vatbake(t, append(args, "100000")...)
	fits := regexp.MustCompile(`--pixels (\d+) would fit`).FindStringSubmatch(refusal)
	if left, _ := filepath.Glob("s.*"); fits == nil || left != nil {
		t.Fatalf("got %q, and the files %q", refusal, left)
	}
	succeed(t, append(args, fits[1])...)
	frames, pages := 0, readSheet(t, "s.json").Meta.Pages
	for _, page := range pages {
		s := readSheet(t, page)
		if frames += len(s.Frames); max(s.Meta.Size.W, s.Meta.Size.H) > 100 {
			t.Errorf("%s is %v", page, s.Meta.Size)
		}
	}
	if frames != 60 || !slices.Equal(pages, []string{"s.json", "s_2.json", "s_3.json"}) {
		t.Errorf("%d frames are on the pages %q", frames, pages)
	}
	refuse(t, "--max-size 200 would allow it", append(args, "36")...)

	succeed(t, append(args, fits[1])...)
	succeed(t, "sheet", "squire.vat", "-o", "s_2.png", "--pixels", "4")
	refuse(t, "s_2.json belongs to another sheet", append(args, fits[1])...)
}

func TestASheetHarmsNoFile(t *testing.T) {
	sheetWorkspace(t)
	for _, name := range []string{"a.png", "b.json", "c_normal.png", "d.gif"} {
		write(t, name, "notes on vatbake sheet")
		args := []string{"sheet", "squire.vat", "--pixels", "4", "-o", name[:1] + ".png", "--normal-map"}
		if name == "d.gif" {
			args = append(args[:5], name)
		}
		refuse(t, name+" already exists", args...)
		if left, _ := filepath.Glob(name[:1] + "*"); read(t, name) != "notes on vatbake sheet" || len(left) != 1 {
			t.Errorf("%s was changed, or has company: %q", name, left)
		}
	}
	refuse(t, "moss.png already exists", "sheet", "squire.toml", "-o", "moss.png")

	succeed(t, "sheet", "squire.vat", "--pixels", "4", "-o", "s.png")
	before := read(t, "s.png")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if run(ctx, []string{"sheet", "squire.vat", "-o", "s.png"}, new(bytes.Buffer), new(bytes.Buffer)) != 1 || read(t, "s.png") != before {
		t.Error("an interrupted run changed the sheet")
	}
	if err := os.Mkdir("folder.png", 0o777); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"-o folder.png": "already exists", "-o squire.vat": "a sheet is a .png", "-o e.gif --normal-map": "no normal map",
		"--pixels 0": "--pixels is 0", "--directions -1": "from 1 to 360", "--rate NaN": "--rate is NaN", "--pitch-degrees 91": "-90 to 90",
		"--rate 1000 --directions 360": "--directions 32 would fit", "--pixels-per-meter 2e9": "would fit", "--max-size 1": "do not fit",
		"--clip deth": `"death"`, "--skin Mos": `"Moss"`, "--hide-part helmet": `"Helmet"`, "--socket hand": "hand.",
		"--prop hat.glb": "FILE=SOCKET", "--prop hat.glb=hed": `"head"`, "--prop gone.glb=head": "gone.glb", "--as-is": "already baked",
	} {
		refuse(t, want, append([]string{"sheet", "squire.vat"}, strings.Fields(flags)...)...)
	}
}
