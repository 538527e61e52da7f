package session

import (
	"sync"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// imports keeps the files of one model, so that an edit does not read them
// again, and watches them with the buffers and textures that they refer to.
type imports struct {
	*watch

	importing sync.Mutex
	models    map[importKey]*bake.Model
}

func newImports() *imports { return &imports{watch: newWatch(), models: map[importKey]*bake.Model{}} }

type importKey struct {
	path, root string
	limits     bake.Limits
}

func (i *imports) job(settings recipe.Model, others []recipe.Model) (*recipe.Job, error) {
	return settings.Open(&recipe.OpenOptions{Import: i.open, ImportImage: i.openImage, Others: others})
}

func (i *imports) openImage(path string, options *bake.OpenOptions) (*bake.Image, error) {
	i.add(path)
	return bake.OpenImage(path, options)
}

func (i *imports) open(path string, options *bake.OpenOptions) (*bake.Model, error) {
	i.importing.Lock()
	defer i.importing.Unlock()
	key := importKey{path, options.Root, options.Limits}
	if model := i.models[key]; model != nil {
		return model, nil
	}
	watched := *options
	watched.Watch = i.add
	model, err := bake.Open(path, &watched)
	i.models[key] = model
	return model, err
}
