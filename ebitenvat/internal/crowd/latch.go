package crowd

// A change of the camera, or of a model's usual size, gets cells that match
// exactly only once it has rested this many frames.
const restFrames = 6

// latch holds the angles from which an orthographic camera's cells are
// rendered. They lag behind a moving camera, so that cells outlive a frame.
type latch struct {
	elevation, light angle
	last             [2]angle
	rested           int
	started          bool
	moved            bool // in this frame
}

func (t *latch) follow(l *lens, lightAzimuth float32) {
	const degree = 65536 / 360
	elevation, light := angleOf(l.elevation), angleOf(l.azimuth-lightAzimuth)
	// Rounding errors in an orbiting camera are no movement.
	const noise = degree / 20
	t.rested++
	if elevation.from(t.last[0]) > noise || light.from(t.last[1]) > noise {
		t.last, t.rested = [2]angle{elevation, light}, 0
	}
	tilt, swing := elevation.from(t.elevation), light.from(t.light)
	t.moved = !t.started || tilt > 5*degree || swing > 20*degree || t.rested >= restFrames && max(tilt, swing) > 2*noise
	if t.moved {
		t.elevation, t.light, t.started = elevation, light, true
	}
}
