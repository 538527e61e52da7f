package fbx

import (
	"iter"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// object is an entry of the Objects record, with its connections.
// A nil object has no inputs.
type object struct {
	*record
	properties
	class string // such as Model or Deformer
	kind  string // within the class, such as LimbNode or Cluster
	label string // the name that the artist gave it

	inputs, outputs []link
}

// link is one end of a connection. Children, geometry, materials, deformers and
// curves are all inputs of what they belong to.
type link struct {
	*object
	property string // of the receiving object; empty for the object itself
}

// identity is how connections refer to an object: by number from version 7, by name before.
type identity struct {
	number int64
	name   string
}

// legacyRoot means the root, as a parent, even if a model has that name.
var legacyRoot = identity{name: "Model::Scene"}

// readObjects makes objects of the records, whichever version's layout they came in.
func (f *file) readObjects() {
	f.byID = map[identity]*object{}
	objects, connections := f.root.child("Objects"), f.root.child("Connections")
	if objects == nil || connections == nil {
		abort.Errorf("the file has no objects or no connections, so it is probably cut off; download or export it again")
	}
	templates := readTemplates(f.root.child("Definitions"))
	for r := range objects.all("") {
		f.addObject(r, templates)
	}
	for r := range connections.all("") {
		from, to := f.byID[identify(r, 1)], f.byID[identify(r, 2)]
		if from == nil || to == nil || from.class == "Model" && identify(r, 2) == legacyRoot {
			continue // the root, which is not an object
		}
		switch r.text(0) {
		case "OO":
			connect(from, to, "")
		case "OP":
			connect(from, to, r.text(3))
		}
	}
}

func connect(from, to *object, property string) {
	to.inputs = append(to.inputs, link{from, property})
	from.outputs = append(from.outputs, link{to, property})
}

func (f *file) addObject(r *record, templates map[string]propertyTable) {
	o := &object{record: r, class: string(r.name)}
	o.properties = properties{holder: r, template: templates[o.class]}
	nameAt := 0
	if r.value(0).kind == integerValue {
		nameAt = 1
	}
	_, o.label = splitName(r.text(nameAt))
	o.kind = r.text(nameAt + 1)
	f.objects = append(f.objects, o)
	if id := identify(r, 0); id != (identity{}) && f.byID[id] == nil {
		f.byID[id] = o
	}
}

func identify(r *record, index int) identity {
	if v := r.value(index); v.kind != textValue {
		return identity{number: v.integer}
	}
	class, name := splitName(r.text(index))
	return identity{name: class + "::" + name}
}

// splitName parts "Class::name", which binary files store as "name\x00\x01Class".
func splitName(full string) (class, name string) {
	if name, class, ok := strings.Cut(full, "\x00\x01"); ok {
		return class, name
	}
	if class, name, ok := strings.Cut(full, "::"); ok {
		return class, name
	}
	return "", full
}

// ofClass returns the file's objects of one class, in file order.
func (f *file) ofClass(class string) (list []*object) {
	for _, o := range f.objects {
		if o.class == class {
			list = append(list, o)
		}
	}
	return list
}

// from yields the inputs of a class, and of a kind unless that is "", with the
// property that each feeds.
func (o *object) from(class, kind string) iter.Seq2[*object, string] {
	return func(yield func(*object, string) bool) {
		if o == nil {
			return
		}
		for _, in := range o.inputs {
			o.file.spend(1, 8)
			if in.class != class || kind != "" && in.kind != kind {
				continue
			}
			// Charge for the caller's work on each input, since a file may link one any number of times.
			o.file.spend(1, recordCost+len(in.property))
			if !yield(in.object, in.property) {
				return
			}
		}
	}
}

func (o *object) first(class, kind string) *object {
	for in := range o.from(class, kind) {
		return in
	}
	return nil
}

func (o *object) list(class, kind string) (list []*object) {
	for in := range o.from(class, kind) {
		list = append(list, in)
	}
	return list
}

// properties are the named values under a record, over its class's template.
type properties struct {
	holder        *record
	own, template propertyTable
}

type propertyTable map[string]*record

func readTemplates(definitions *record) map[string]propertyTable {
	templates := map[string]propertyTable{}
	for class := range definitions.all("ObjectType") {
		templates[class.text(0)] = readProperties(class.child("PropertyTemplate"))
	}
	return templates
}

func readProperties(holder *record) propertyTable {
	table := propertyTable{}
	for _, list := range []string{"Properties60", "Properties70"} {
		for p := range holder.child(list).all("") {
			table[p.text(0)] = p
		}
	}
	return table
}

// has reports whether a property is set here, not merely by the template.
func (p *properties) has(name string) bool {
	if p.own == nil {
		p.own = readProperties(p.holder)
	}
	return p.own[name] != nil
}

// find returns a property, and the index at which its values follow its type and flags.
func (p *properties) find(name string) (*record, int) {
	r := p.template[name]
	if p.has(name) {
		r = p.own[name]
	}
	if r.is("P") {
		return r, 4
	}
	return r, 3
}

func (p *properties) scalar(name string, fallback float64) float64 {
	r, at := p.find(name)
	return r.number(at, fallback)
}

// vector returns the fallback for each component that is absent.
func (p *properties) vector(name string, fallback float64) mgl64.Vec3 {
	r, at := p.find(name)
	return mgl64.Vec3{r.number(at, fallback), r.number(at+1, fallback), r.number(at+2, fallback)}
}

func (p *properties) propertyText(name string) string {
	r, at := p.find(name)
	return r.text(at)
}
