package bake

import "sync"

// progress passes on reports from any goroutine, in order and not too often.
type progress struct {
	tell  func(stage string, done float64)
	mu    sync.Mutex
	stage string
	done  float64
}

func (p *progress) report(stage string, done float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tell != nil && (stage != p.stage || done >= p.done+0.005) {
		p.stage, p.done = stage, done
		p.tell(stage, done)
	}
}
