package sheet

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Every file begins with its maker's name, so that a later run replaces only these.
const (
	maker      = "vatbake sheet"
	pngText    = "tEXtSoftware\x00" + maker
	gifComment = "!\xfe\x0d" + maker + "\x00"
)

var jsonStart = regexp.MustCompile(`^\s*\{\s*"meta":\s*\{\s*"app":\s*"` + maker + `"`)

// IsOutput reports whether a file that begins with these bytes is one that [Sheet.Files] made.
func IsOutput(start []byte) bool {
	return bytes.Contains(start, []byte(pngText)) || bytes.Contains(start, []byte(gifComment)) || jsonStart.Match(start)
}

// FirstPage returns the name of the first JSON file of the sheet that has a JSON file at a path, or "" if there is none.
func FirstPage(path string) string {
	var file struct{ Meta struct{ Pages []string } }
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &file) != nil || len(file.Meta.Pages) == 0 {
		return ""
	}
	return file.Meta.Pages[0]
}

// File is one output of a sheet.
type File struct {
	Path string
	// Encode returns the content, once the sheet is rendered.
	Encode func() ([]byte, error)
}

// Files returns the outputs of a sheet whose first image has the given path. Further pages get a number.
func (s *Sheet) Files(path string) (files []File) {
	if s.options.Preview {
		return []File{{path, s.encodeGIF}}
	}
	extension := filepath.Ext(path)
	stems, pages := make([]string, len(s.pages)), make([]string, len(s.pages))
	for i, p := range s.pages {
		if stems[i] = strings.TrimSuffix(path, extension); i > 0 {
			stems[i] += fmt.Sprint("_", i+1)
		}
		color, normals, text := stems[i]+extension, stems[i]+"_normal"+extension, stems[i]+".json"
		pages[i] = filepath.Base(text)
		files = append(files, File{color, func() ([]byte, error) { return encodePNG(p.color) }}, File{text, func() ([]byte, error) {
			d := s.describe(p, s.canvas())
			if d.Meta.Image, d.Meta.Pages = filepath.Base(color), pages; p.normals != nil {
				d.Meta.NormalMap = filepath.Base(normals)
			}
			return json.MarshalIndent(d, "", " ")
		}})
		if s.options.NormalMap {
			files = append(files, File{normals, func() ([]byte, error) { return encodePNG(p.normals) }})
		}
	}
	return files
}

func encodePNG(img *image.NRGBA) ([]byte, error) {
	const headerEnd = 33
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		return nil, err
	}
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(pngText)-len("tEXt"))), pngText...)
	return slices.Insert(file.Bytes(), headerEnd, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngText)))...), nil
}

func (s *Sheet) encodeGIF() ([]byte, error) {
	const paletteEnd, frameStart = 13 + 3*256, "!\xf9"
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, s.preview()); err != nil {
		return nil, err
	}
	return slices.Insert(file.Bytes(), paletteEnd+bytes.Index(file.Bytes()[paletteEnd:], []byte(frameStart)), []byte(gifComment)...), nil
}
