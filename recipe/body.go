package recipe

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
)

// Capsule changes or adds a hit capsule. [bake.Capsule] describes the fields.
type Capsule struct {
	Joint  string      `toml:"joint,required"`
	From   *[3]float64 `toml:"from"`
	To     *[3]float64 `toml:"to"`
	Radius float64     `toml:"radius,positive"`
	Off    bool        `toml:"off"`
}

// Spring makes a chain of joints swing. [bake.Spring] describes the fields.
type Spring struct {
	Joint     string   `toml:"joint,required,short"`
	Stiffness *float64 `toml:"stiffness,unsigned"`
	Damping   *float64 `toml:"damping,unsigned"`
	Gravity   float64  `toml:"gravity"`
	Radius    float64  `toml:"radius,unsigned"`
	// Collide is nil for the whole body.
	Collide *[]string `toml:"collide"`
	Off     bool      `toml:"off"`
}

func (c Capsule) option() bake.Capsule {
	end := func(v *[3]float64) *mgl32.Vec3 {
		if v == nil {
			return nil
		}
		return new(vector(*v, 1))
	}
	return bake.Capsule{Joint: c.Joint, From: end(c.From), To: end(c.To), Radius: c.Radius, Off: c.Off}
}

func (s Spring) option() bake.Spring {
	o := bake.Spring{Joint: s.Joint, Stiffness: s.Stiffness, Damping: s.Damping, Gravity: s.Gravity, Radius: s.Radius, Off: s.Off}
	if s.Collide != nil {
		o.Collide = append([]string{}, *s.Collide...)
	}
	return o
}
