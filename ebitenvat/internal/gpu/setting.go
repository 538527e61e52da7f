package gpu

// The small numbers that the shaders read share one uniform, for the reason that
// kage/software.kage gives. kage/number.kage takes them out.
type settings int32

type setting int

const (
	blockSetting   setting = iota // a block is 1<<this texels wide
	meshSetting                   // and so is the mesh table
	tableSetting                  // and the material table
	shadingSetting                // 1 + the code of a lighting model for all materials, or 0
	lightsSetting                 // how many directional lights there are
	planeSetting                  // the plane being written
	optionsSetting                // and the next four bits have one for each option
)

const (
	antialiasOption   = iota
	sharpOption       // to magnify every texture without filtering
	perspectiveOption // of the batch's jobs
	maskedOption      // if the model has team materials
	flatOption        // if it has no normals
	deepOption        // if its tree has three levels and not two
	largeOption       // if its mesh is large
)

// set takes a value from 0 to 15.
func (s *settings) set(which setting, value int) {
	*s = *s&^(15<<(4*which)) | settings(value)<<(4*which)
}

func (s *settings) setOption(option int, on bool) {
	bit := settings(1) << (4*int(optionsSetting) + option)
	if *s &^= bit; on {
		*s |= bit
	}
}
