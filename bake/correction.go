package bake

// Correction is something that a bake was sure of, and changed or chose without being asked.
type Correction struct {
	Kind CorrectionKind
	// Subject names the baked clip or the material that it is about. It is empty for the whole model.
	Subject string
	// Source is the [Clip.Source] of a subject that is a clip.
	Source string
	// Message says what was done and why. It is for people, and its wording may change.
	Message string
}

// String returns the message.
func (c Correction) String() string { return c.Message }

// CorrectionKind says what a [Correction] is about. Its value is the recipe key that overrides it.
type CorrectionKind string

// The kinds of correction, each with the option that overrides it.
const (
	CorrectionScale       CorrectionKind = "scale"        // Options.Scale or Options.Height
	CorrectionYaw         CorrectionKind = "yaw_degrees"  // Options.Yaw or Options.KeepFacing
	CorrectionDefaultClip CorrectionKind = "default_clip" // Options.DefaultClip
	CorrectionTexture     CorrectionKind = "textures"     // MaterialOptions.Textures

	// These are keys of a clip's entry.

	CorrectionName       CorrectionKind = "name"        // Clip.Name
	CorrectionLoop       CorrectionKind = "loop"        // Clip.Loop
	CorrectionRate       CorrectionKind = "rate"        // Clip.Rate or Options.Rate
	CorrectionStart      CorrectionKind = "keep_start"  // Clip.KeepStart
	CorrectionRootMotion CorrectionKind = "root_motion" // Clip.RootMotion
)
