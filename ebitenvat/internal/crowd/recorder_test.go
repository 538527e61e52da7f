package crowd

import (
	"image"
	"slices"
	"testing"
)

// recorder plays draw lists in place of a GPU. It keeps track of what each part
// of the atlas holds, and fails the test if a quad shows anything but one intact cell.
type recorder struct {
	tb     testing.TB
	owners [8192 / grain][]*content // of each grain of the atlas, by row

	// Of the last frame.
	list  *DrawList
	drawn []drawn
	frame int
}

// content is something that was put into the atlas.
type content struct {
	Job
	frame   int
	damaged bool // by a later one
}

type drawn struct {
	Quad
	*content
}

// who returns the number of the member that a quad shows.
func (d *drawn) who() int { return int(d.Style.Color[0]) }

// yaw returns how far the model is turned from facing the viewer.
func (c *content) yaw() float32 { return atan2(c.Rows[0][2], c.Rows[0][0]) }

func (r *recorder) put(job Job) {
	job.Pose = JobPose{Frames: slices.Clone(job.Pose.Frames), Moment: job.Pose.Moment, Joints: slices.Clone(job.Pose.Joints)}
	made := &content{Job: job, frame: r.frame}
	for y := job.Cell.Min.Y / grain; y*grain < job.Cell.Max.Y; y++ {
		if r.owners[y] == nil {
			r.owners[y] = make([]*content, len(r.owners))
		}
		for x := job.Cell.Min.X / grain; x*grain < job.Cell.Max.X; x++ {
			if old := r.owners[y][x]; old != nil {
				old.damaged = true
			}
			r.owners[y][x] = made
		}
	}
}

func (r *recorder) play(list *DrawList) {
	r.list, r.drawn = list, r.drawn[:0]
	r.frame++
	var last Round
	quads := 0
	for _, round := range list.Rounds {
		for _, job := range list.Jobs[last.Jobs:round.Jobs] {
			r.put(job.Job)
		}
		for _, c := range list.Copies[last.Copies:round.Copies] {
			r.put(Job{Cell: c.To})
		}
		for _, segment := range list.Segments[last.Segments:round.Segments] {
			for _, q := range list.Quads[quads:segment.Quads] {
				if q.Kind == CellQuad {
					r.drawn = append(r.drawn, drawn{q, r.find(q.Source.Rect())})
				}
			}
			quads = segment.Quads
		}
		last = round
	}
}

func (r *recorder) find(source image.Rectangle) *content {
	c := r.owners[source.Min.Y/grain][source.Min.X/grain]
	// A tile is drawn without the pixels that it has of its neighbors.
	if c == nil || c.damaged || !source.In(image.Rectangle{Max: r.list.Atlas}) || c.Cell != source && c.Cell.Inset(1) != source {
		r.tb.Fatalf("frame %d: %v is no intact cell in the atlas of %v", r.frame, source, r.list.Atlas)
	}
	return c
}
