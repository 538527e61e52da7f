package gltf

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/lfs"
)

var (
	// A scheme has two letters or more, since one letter is a Windows drive.
	scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:`)
	rooted = regexp.MustCompile(`^(?i:file:|[a-z]:[/\\]|[/\\])`)
)

func isData(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// unescape leaves a stray percent sign, as in "100%.png", as it is.
func unescape(uri string) string {
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}

// readURI returns what a URI holds or names. It never uses the network.
func (im *importer) readURI(uri string) []byte {
	if isData(uri) {
		return decodeData(uri)
	}
	data, ok := im.files[uri]
	if !ok {
		data = im.readFile(uri)
		abort.If(lfs.Check(data, "the file itself"))
		im.files[uri] = data
		im.held += int64(len(data))
		im.spend(len(data), 1)
	}
	return data
}

func (im *importer) readFile(uri string) (data []byte) {
	// Exporters often forget to escape a name, so it is tried as written too.
	bare, _, _ := strings.Cut(uri, "#")
	bare, _, _ = strings.Cut(bare, "?")
	names := []string{unescape(uri), uri, unescape(bare)}
	switch {
	case strings.HasPrefix(uri, "//") || scheme.MatchString(uri) && !rooted.MatchString(uri):
		abort.Errorf("nothing is fetched from a network; save the file beside the model and make its URI relative")
	case rooted.MatchString(uri): // a path on the artist's own disk
		whole := unescape(uri)
		if asURI := strings.ReplaceAll(uri, `\`, "/"); scene.PathOfURI(asURI) != asURI {
			whole = scene.PathOfURI(asURI)
		}
		names = []string{whole, path.Base(strings.ReplaceAll(whole, `\`, "/"))}
	}
	var err, outside error
	for _, name := range slices.Compact(names) {
		if data, err = im.src.ReadFile(name); errors.Is(err, scene.ErrOutside) {
			outside = err
		} else if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err != nil {
		abort.If(outside)
		abort.Errorf("%w; keep the file beside the model, or export a .glb", err)
	}
	return data
}

func decodeData(uri string) []byte {
	header, payload, ok := strings.Cut(uri, ",")
	if !ok {
		damaged("its data URI has no comma")
	}
	if strings.Contains(payload, "%") {
		payload = unescape(payload)
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload)
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		damaged("its data URI has %w", err)
	}
	return data
}
