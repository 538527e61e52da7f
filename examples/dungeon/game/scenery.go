package game

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
)

// fire is a fixture whose flames move and give light.
type fire struct {
	wardrobe.Character
	light ebitenvat.PointLight
}

// scenery is all that stands on the level's floor.
type scenery struct {
	fixtures []wardrobe.Character
	fires    []fire
}

func newScenery(models *wardrobe.Wardrobe, l *level) (*scenery, error) {
	s := &scenery{}
	for square, mark := range l.marks() {
		place := func(model string, yaw float64) wardrobe.Character {
			c := models.Dress(wardrobe.Outfit{Model: model})
			c.Options.Position, c.Options.Yaw = middleOf(square), yaw
			return c
		}
		switch mark {
		case wallMark, torchMark, bannerMark:
			// A wall looks different from each side.
			s.fixtures = append(s.fixtures, place("wall", float64((square.X+3*square.Y)%4)*math.Pi/2))
		case pillarMark:
			s.fixtures = append(s.fixtures, place("pillar", 0))
		case storesMark:
			s.fixtures = append(s.fixtures, place("stores", float64(square.X%2)*math.Pi/2))
		case brazierMark:
			s.kindle(place("brazier", 0), mgl32.Vec3{0, 1.6, 0}, 6.5)
		}
		// Only two sides of a wall face the camera.
		for _, side := range []image.Point{{0, 1}, {1, 0}} {
			switch yaw := heading(middleOf(side)); {
			case !l.open(square.Add(side)):
			case mark == bannerMark:
				s.fixtures = append(s.fixtures, place("banner", yaw))
			case mark == torchMark:
				s.kindle(place("torch", yaw), raised(forward(yaw).Mul(1.3), 1.75), 5)
			}
		}
	}
	return s, models.Err()
}

func (s *scenery) kindle(f wardrobe.Character, flame mgl32.Vec3, reach float64) {
	light := ebitenvat.PointLight{Position: f.Options.Position.Add(flame), Color: mgl32.Vec3{2.3, 1.3, 0.4}, Range: reach}
	s.fires = append(s.fires, fire{f, light})
}

// add queues the scenery as it is at some time, and appends its lights.
func (s *scenery) add(add adder, seconds float64, lights []ebitenvat.PointLight) []ebitenvat.PointLight {
	for i := range s.fixtures {
		add(&s.fixtures[i].Animator, &s.fixtures[i].Options)
	}
	for i := range s.fires {
		f, t := &s.fires[i], seconds+float64(i)*math.Phi
		f.Animator.SetProgress(math.Mod(1.25*t, 1))
		add(&f.Animator, &f.Options)

		light := f.light
		light.Color = light.Color.Mul(float32(1 + 0.06*math.Sin(11*t) + 0.05*math.Sin(17*t)))
		lights = append(lights, light)
	}
	return lights
}
