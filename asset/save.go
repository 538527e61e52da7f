package asset

import (
	"errors"
	"io"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/baked"
)

var errNoPages = errors.New("the asset was loaded with SkipPages; load it again without")

// Save writes a as a .vat at a path of the operating system. The file appears
// whole or not at all: if Save fails, an older one stays as it was.
func (a *Asset) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := a.WriteTo(w)
		return err
	})
}

// WriteTo writes a as a .vat. Saving it again gives the same bytes.
func (a *Asset) WriteTo(w io.Writer) (int64, error) {
	d := a.data()
	if d.Texels == nil {
		return 0, errNoPages
	}
	// What could not be loaded must not replace a good file.
	if err := d.Validate(); err != nil {
		return 0, err
	}
	return writeContainer(w, encodeSections(d))
}

func encodeSections(d *baked.Data) []section {
	var sections []section
	for _, l := range layouts {
		if l.tag == skeletonTag && d.Skeleton == nil {
			continue
		}
		c := codec{version: version}
		l.code(&c, d)
		sections = append(sections, section{l.tag, required, c.buf})
	}
	var textures []byte
	for _, t := range d.Textures {
		textures = append(textures, t.Pix...)
	}
	return append(sections, section{texturesTag, required, textures}, section{pagesTag, required, d.Texels})
}
