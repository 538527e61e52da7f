package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// LoadOptions say how to read a .vat.
type LoadOptions struct {
	// SkipPages leaves out the pages and textures, which are then checked but
	// not decompressed. Such an asset has its clips, graph, skeleton and sockets,
	// but cannot be drawn, decoded or saved.
	SkipPages bool
	// MaxBytes limits what the file may decompress to. 0 means 1 GiB.
	MaxBytes int64
}

// Load reads the named .vat from fsys. A file that is damaged, or holds
// anything that could not be played or drawn, is an error.
func Load(fsys fs.FS, name string, options *LoadOptions) (*Asset, error) {
	if fsys == nil {
		return nil, fmt.Errorf("%s: the file system is nil", name)
	}
	f, err := fsys.Open(name)
	if err != nil {
		if !fs.ValidPath(name) {
			err = fmt.Errorf("%w (a name in an fs.FS has forward slashes, and no leading / or . or .. in it)", err)
		}
		return nil, err
	}
	defer func() { _ = f.Close() }()
	a, err := Decode(f, options)
	if n, _ := f.Read(make([]byte, 1)); err == nil && n > 0 {
		err = damaged("it goes on after its last section")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// Decode is like [Load], but reads from r. It reads no further than the end of the .vat.
func Decode(r io.Reader, options *LoadOptions) (*Asset, error) {
	options = cmp.Or(options, &LoadOptions{})
	table, err := readTable(r)
	if err != nil {
		return nil, err
	}
	if err := checkTable(table, options); err != nil {
		return nil, err
	}
	d := new(baked.Data)
	for i := range table {
		if err := loadSection(r, &table[i], d, options.wants(&table[i], table)); err != nil {
			return nil, err
		}
	}
	if options.SkipPages {
		d.Texels = nil // a skeleton keeps them as its keys
	}
	return wrap(d), nil
}

func (o *LoadOptions) wants(e *entry, table []entry) bool {
	switch e.tag {
	case texturesTag:
		return !o.SkipPages
	case pagesTag:
		return !o.SkipPages || has(table, skeletonTag)
	}
	return e.layout() != nil
}

func has(table []entry, tag string) bool {
	return slices.ContainsFunc(table, func(e entry) bool { return e.tag == tag })
}

// layout returns nil for a section of raw texels, or one that is not known.
func (e *entry) layout() *layout {
	for _, l := range layoutsOf(e.version) {
		if l.tag == e.tag {
			return &l
		}
	}
	return nil
}

// checkTable refuses what it can before anything is decompressed.
func checkTable(table []entry, options *LoadOptions) error {
	var known, found []string
	for _, l := range layoutsOf(table[0].version) {
		if !l.optional || has(table, l.tag) {
			known = append(known, l.tag)
		}
	}
	known = append(known, texturesTag, pagesTag)

	var total int64
	for _, e := range table {
		if slices.Contains(known, e.tag) {
			found = append(found, e.tag)
		} else if e.flags&required != 0 {
			return fmt.Errorf("the file needs section %q, which this program does not know; update ebitenvat, or bake the file again with this version", e.tag)
		}
		if options.wants(&e, table) {
			total += int64(max(e.size, e.stored))
		}
	}
	if !slices.Equal(found, known) {
		return damaged("it has sections %q, not %q", found, known)
	}
	if limit := min(cmp.Or(options.MaxBytes, 1<<30), math.MaxInt-1024); total > limit {
		return fmt.Errorf("the file decompresses to %d bytes, but the limit is %d; if you trust it, raise LoadOptions.MaxBytes", total, limit)
	}
	return nil
}

func loadSection(r io.Reader, e *entry, d *baked.Data, wanted bool) error {
	if err := checkBefore(e, d); err != nil {
		return damaged("%w", err)
	}
	if !wanted {
		return e.skip(r)
	}
	content, err := e.read(r)
	if err != nil {
		return err
	}
	if err := setSection(d, e, content); err != nil {
		return damaged("section %q: %w", e.tag, err)
	}
	return nil
}

// checkBefore sees that the large sections are needed before they are inflated.
func checkBefore(e *entry, d *baked.Data) error {
	var want int64
	switch e.tag {
	case texturesTag:
		if err := d.Validate(); err != nil {
			return err
		}
		want = d.TextureBytes()
	case pagesTag:
		want = d.TexelBytes()
	default:
		return nil
	}
	if int64(e.size) != want {
		return fmt.Errorf("section %q has %d bytes, but the model needs %d", e.tag, e.size, want)
	}
	return nil
}

func setSection(d *baked.Data, e *entry, content []byte) error {
	switch e.tag {
	case texturesTag:
		for i := range d.Textures {
			t := &d.Textures[i]
			n := 4 * baked.TextureTexels(t.Width, t.Height)
			t.Pix, content = content[:n:n], content[n:]
		}
		return nil
	case pagesTag:
		if d.Texels = slices.Clip(content); d.Skeleton != nil {
			d.Skeleton.Keys = d.Texels
			return d.Skeleton.ValidateKeys(d.Texels)
		}
		return d.ValidatePages()
	}
	c := codec{version: e.version, reading: true, buf: content}
	if e.layout().code(&c, d); len(c.buf) > 0 {
		return errors.New("it has bytes left over")
	}
	return c.err
}
