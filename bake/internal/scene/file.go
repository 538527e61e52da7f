package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Source is a model file and the files around it.
type Source struct {
	Data []byte
	// FS and Dir locate the files that Data refers to. Nothing outside FS is read.
	FS  fs.FS
	Dir string
	// Disk is the absolute path of FS, with a slash at its end, if FS is a whole disk.
	Disk   string
	Limits Limits
}

// ErrOutside is why a file that a model names is not read. Otherwise a downloaded
// model could have any picture on the disk baked into a game.
var ErrOutside = errors.New("it was not read, as it lies outside the model's folder; if it belongs to the model, name a folder that holds it with --root")

// ReadFile returns a regular file that the model refers to by a path,
// with slashes of either kind. Where the exact name is missing, one that differs
// in case or in the encoding of its accents will do, as on Windows and macOS.
func (s Source) ReadFile(name string) ([]byte, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	full := path.Join(s.Dir, name)
	if IsAbsolute(name) {
		if s.Disk == "" || len(name) < len(s.Disk) || !strings.EqualFold(name[:len(s.Disk)], s.Disk) {
			return nil, fs.ErrNotExist // it is on the artist's own disk
		}
		full = path.Join(".", name[len(s.Disk):])
	}
	if s.FS == nil || !fs.ValidPath(full) {
		return nil, ErrOutside
	}
	// Stat comes first because opening a pipe would wait for ever.
	info, err := fs.Stat(s.FS, full)
	if errors.Is(err, fs.ErrNotExist) {
		full = s.respell(full)
		info, err = fs.Stat(s.FS, full)
	}
	if err != nil {
		return nil, WithoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if err := s.Limits.CheckBytes("it", info.Size()); err != nil {
		return nil, err
	}
	f, err := s.FS.Open(full)
	if err != nil {
		return nil, WithoutPath(err)
	}
	defer func() { _ = f.Close() }()
	return ReadAll(f, info.Size())
}

// IsAbsolute reports whether a path with forward slashes is absolute on any system.
func IsAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" }

// PathOfURI returns the path that a file: URI names, and any other name as it is.
func PathOfURI(name string) string {
	u, err := url.Parse(name)
	if err != nil || u.Scheme != "file" || u.Path == "" {
		return name
	}
	if IsAbsolute(u.Path[1:]) { // file:///C:/art
		return u.Path[1:]
	}
	return u.Path
}

// ReadAll returns the content of a file of about the given size.
func ReadAll(f io.Reader, size int64) ([]byte, error) {
	if size > math.MaxInt-bytes.MinRead {
		return nil, fmt.Errorf("%d bytes are too many for a 32-bit program", size)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(f, 2*size)) // UTF-16 may grow by half
	return data.Bytes(), WithoutPath(err)
}

// WithoutPath strips the operation and the path from a file system's error, for a
// message that names the file as its reader knows it.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// respell returns name as FS spells it, as far as it exists.
func (s Source) respell(name string) string {
	found := "."
	for element := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(s.FS, path.Join(found, element)); err == nil || errors.Is(err, ErrOutside) {
			found = path.Join(found, element)
			continue
		}
		entries, _ := fs.ReadDir(s.FS, found) // an unreadable folder has no match
		want := norm.NFC.String(element)
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(norm.NFC.String(e.Name()), want) })
		if i < 0 {
			return name
		}
		found = path.Join(found, entries[i].Name())
	}
	return found
}
