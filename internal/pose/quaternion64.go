package pose

func widen(q [4]float32) quaternion              { return quaternionOf(&q) }
func (q quaternion) narrow() [4]float32          { return q.array() }
func (q quaternion) mul(r quaternion) quaternion { return q.after(r) }
