package shared

import (
	"encoding/json"
	"os"
	"testing"
)

// Mix is a pose of two clips that another program blended. The schema is in
// shared/blends/README.md.
type Mix struct {
	Clips [2]string
	// Joint, if set, plays the second clip with all below it. Otherwise the clips
	// count half each, and both are at Phase.
	Joint string
	Phase float64
	Sample
}

// LoadMixes returns the blended poses of the model with the given file name.
func LoadMixes(tb testing.TB, model string) []Mix {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, "blends/"+model+".json"))
	if err != nil {
		tb.Fatal(err)
	}
	var file struct{ Mixes []Mix }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Mixes) == 0 {
		tb.Fatalf("%d blends of %s: %v", len(file.Mixes), model, err)
	}
	return file.Mixes
}
