package session

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"testing"
)

func TestFilesOpenInTheOrderGiven(t *testing.T) {
	b := newBench(t)
	b.open("squire.glb", "axe.glb", "hat.glb", "axe.glb")
	equal(t, "models", namesOf(b.Models), "squire.glb axe.glb hat.glb")
	equal(t, "selected", b.Selected.Name(), "axe.glb")
	b.Remove(b.Selected)
	equal(t, "models after a removal", namesOf(b.Models), "squire.glb hat.glb")
	equal(t, "selected after a removal", b.Selected.Name(), "squire.glb")
	b.Undo()
	equal(t, "models after an undo", namesOf(b.Models), "squire.glb axe.glb hat.glb")
}

func TestABadFileIsALineInTheLog(t *testing.T) {
	b := newBench(t)
	b.open("axe.glb")
	for name, content := range map[string]string{
		"empty.glb": "", "cut.glb": read(t, b.at("squire.glb"))[:5000], "junk.vat": "junk", "junk.toml": "rate = [",
		"text.fbx": "\x1b[2J", "folder.glb/file": "",
	} {
		b.put(name, content)
	}
	for _, name := range []string{"empty.glb", "cut.glb", "junk.vat", "junk.toml", "text.fbx", "folder.glb", "missing.glb"} {
		b.open(name)
		b.wantLogged(Error, name)
	}
	equal(t, "models", namesOf(b.Models), "axe.glb")
	equal(t, "a question was asked", b.Question != nil, false)
}

func TestModelsOfOneNameGetTheirOwnOutputs(t *testing.T) {
	b := newBench(t)
	b.put("other/axe.glb", read(t, b.at("hat.glb")))
	m := b.open("axe.glb", "other/axe.glb")
	equal(t, "path", m.Settings.Path, "other/axe.glb")
	equal(t, "output", m.Settings.OutputPath(), b.at("axe_2.vat"))
}

// splitGLB returns a .glb as the JSON of a .gltf, changed by edit, and its buffer.
func splitGLB(t *testing.T, glb, bufferName string, edit func(map[string]json.RawMessage)) (text, buffer string) {
	t.Helper()
	size := int(binary.LittleEndian.Uint32([]byte(glb[12:16])))
	var doc map[string]json.RawMessage
	if err := json.Unmarshal([]byte(glb[20:20+size]), &doc); err != nil {
		t.Fatal(err)
	}
	buffer = glb[28+size:]
	doc["buffers"] = fmt.Appendf(nil, `[{"uri": %q, "byteLength": %d}]`, bufferName, len(buffer))
	edit(doc)
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), buffer
}

func TestAFileWithoutAMeshAddsItsClips(t *testing.T) {
	b := newBench(t)
	text, buffer := splitGLB(t, read(t, b.at("squire.glb")), "moves.bin", func(doc map[string]json.RawMessage) {
		var nodes []map[string]json.RawMessage
		if err := json.Unmarshal(doc["nodes"], &nodes); err != nil {
			t.Fatal(err)
		}
		for _, node := range nodes {
			delete(node, "mesh")
			delete(node, "skin")
			delete(node, "weights")
		}
		doc["nodes"], _ = json.Marshal(nodes)
	})
	b.put("moves.gltf", text)
	b.put("moves.bin", buffer)
	b.open("moves.gltf")
	b.wantLogged(Error, "open their model first")

	own := len(b.open("squire.glb").Info.Clips)
	equal(t, "clips", len(b.open("moves.gltf").Info.Clips), 2*own)
	equal(t, "models", namesOf(b.Models), "squire.glb")
}

func TestAChangedModelIsReloaded(t *testing.T) {
	b := newBench(t)
	m := b.open("axe.glb")
	b.Edit(m, rate(12))
	b.until("a preview", func() bool { return m.Preview != nil })
	before := m.Preview

	b.put("axe.glb", "half of a file")
	b.settle()
	equal(t, "can bake a broken model", b.CanBake() == nil, false)
	equal(t, "the last good preview", m.Preview, before)

	b.put("axe.glb", read(t, b.at("squire.glb")))
	b.until("another preview", func() bool { return m.Preview != before })
	equal(t, "can bake", b.CanBake(), nil)
	equal(t, "first clip", m.Info.Clips[0].Name, "idle")
	equal(t, "rate of the preview", m.Preview.Info().Clips[0].Rate, 12)
}

func TestAModelsBufferIsWatchedToo(t *testing.T) {
	b := newBench(t)
	text, buffer := splitGLB(t, read(t, b.at("axe.glb")), "axe.bin", func(map[string]json.RawMessage) {})
	b.put("axe.gltf", text)
	b.put("axe.bin", buffer)
	m := b.open("axe.gltf")
	equal(t, "error", m.Err, nil)
	b.put("axe.bin", buffer[:100])
	b.settle()
	equal(t, "a cut buffer is an error", m.Err != nil, true)
}

func TestAVatIsPreviewedAndReloaded(t *testing.T) {
	b := newBench(t)
	b.open("axe.glb", "hat.glb")
	b.bake()
	b.Clear()
	b.decline()

	m := b.open("axe.vat")
	before := m.Preview
	equal(t, "modified", b.Modified(), false)
	equal(t, "can save", b.CanSave(), false)
	equal(t, "why it cannot bake", b.CanBake().Error(), "a .vat is already baked; open its model or recipe")

	b.put("axe.vat", "\x89VAT and no more")
	b.settle()
	b.wantLogged(Error, "axe.vat")
	equal(t, "the last good preview", m.Preview, before)

	b.put("axe.vat", read(t, b.at("hat.vat")))
	b.settle()
	equal(t, "error", m.Err, nil)
	equal(t, "reloaded", m.Preview != before, true)
}

func TestAFileIsLeftAloneWhileItIsWritten(t *testing.T) {
	b := newBench(t)
	w := newWatch()
	w.add(b.at("file"))
	for _, content := range []string{"a", "ab", "abc"} {
		b.put("file", content)
		equal(t, "settled while growing", w.settled(), false)
	}
	equal(t, "settled", w.settled(), true)
	equal(t, "settled a second time", w.settled(), false)
	equal(t, "stale", w.stale(), true)
}

func TestAFolderListsWhatCanBeOpened(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{"zoo/file", "Boar.GLB", "notes.txt", ".hidden.glb"} {
		b.put(name, "")
	}
	entries, err := List(b.folder, []string{".glb"})
	equal(t, "error", err, nil)
	equal(t, "entries", fmt.Sprint(entries), "[{.. true} {zoo true} {axe.glb false} {Boar.GLB false} {hat.glb false} {squire.glb false}]")
	path, folder := Locate(b.folder, ` "zoo" `)
	equal(t, "path", path, b.at("zoo"))
	equal(t, "folder", folder, true)
}
