package report

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
	"time"
)

var gray = color.RGBA{100, 100, 100, 255}

// square is a gray picture of 400 pixels, with a patch of another color.
func square(patch image.Rectangle, c color.RGBA) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 20, 20))
	draw.Draw(p, p.Rect, image.NewUniform(gray), image.Point{}, draw.Src)
	draw.Draw(p, patch, image.NewUniform(c), image.Point{}, draw.Src)
	return p
}

func TestOnlyTheRightPicturePasses(t *testing.T) {
	all, dot, red := image.Rect(0, 0, 20, 20), image.Rect(9, 9, 10, 10), color.RGBA{255, 0, 0, 255}
	right, blank := square(all, gray), square(all, color.RGBA{})
	for name, c := range map[string]struct {
		pictures Pictures
		err      error
		passes   bool
	}{
		"the same":            {Pictures{Got: right, Want: right}, nil, true},
		"rounded":             {Pictures{Got: square(all, color.RGBA{103, 98, 100, 255}), Want: right}, nil, true},
		"one pixel off":       {Pictures{Got: square(dot, red), Want: right}, nil, true},
		"a patch off":         {Pictures{Got: square(dot.Inset(-1), red), Want: right}, nil, false},
		"a patch off, smooth": {Pictures{Got: square(dot.Inset(-1), red), Want: right, Antialiased: true}, nil, false},
		"too dark":            {Pictures{Got: square(all, color.RGBA{70, 70, 70, 255}), Want: right}, nil, false},
		"one crack":           {Pictures{Got: square(dot, color.RGBA{}), Want: right}, nil, false},
		"nothing drawn":       {Pictures{Got: blank, Want: right}, nil, false},
		"nothing to draw":     {Pictures{Got: blank, Want: blank}, nil, false},
		"a renderer's error":  {Pictures{Got: right, Want: right}, errors.New("a page is too large"), false},
	} {
		var text strings.Builder
		r := New(&text)
		r.Scene(name, func() (Pictures, error) { return c.pictures, c.err })
		err := r.Finish()
		if (err == nil) != c.passes || strings.Contains(text.String(), "PASSED") != c.passes || err != nil && !strings.Contains(err.Error(), name) {
			t.Errorf("%s: the error is %v, after\n%s", name, err, &text)
		}
	}
}

func TestNamesASceneBeforeItCanHang(t *testing.T) {
	var text strings.Builder
	New(&text).Scene("bones", func() (Pictures, error) {
		if !strings.Contains(text.String(), "bones") {
			t.Errorf("the report so far is %q", &text)
		}
		return Pictures{Got: &image.RGBA{}, Want: &image.RGBA{}}, nil
	})
}

func TestTimesAreForOneFrame(t *testing.T) {
	var text strings.Builder
	New(&text).Crowd("ten", func() (Times, error) {
		return Times{Frames: 4, Characters: 12 * time.Millisecond, Sprites: 8 * time.Millisecond, Empty: time.Millisecond}, nil
	})
	if got := strings.Join(strings.Fields(text.String()), " "); !strings.HasSuffix(got, "ten 3.00 2.00 1.5 0.25 4") {
		t.Errorf("got %q", got)
	}
}
