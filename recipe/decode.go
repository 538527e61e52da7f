package recipe

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// decoder fills structs from a document, and goes on after a problem so that
// all are reported at once.
type decoder struct {
	problems []Problem
}

func (d *decoder) fail(n *document.Node, format string, args ...any) {
	d.problems = append(d.problems, Problem{n.Line, fmt.Sprintf(format, args...)})
}

func (d *decoder) mismatch(n *document.Node, f *field, want string) {
	got := "a date or time"
	switch v := n.Value.(type) {
	case nil:
		got = map[document.Kind]string{document.Array: "a list", document.Table: "a table"}[n.Kind]
	case string:
		got = fmt.Sprintf("the string %.60q", v)
	case int64, float64, bool:
		got = fmt.Sprint(v)
	}
	d.fail(n, "%s: expected %s, not %s", f.Key, want, got)
}

func (d *decoder) value(n *document.Node, v reflect.Value, f *field) {
	if len(d.problems) > maxProblems || d.special(n, v, f) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem(), f)
	case reflect.Struct:
		d.table(n, v, f)
	case reflect.Slice, reflect.Array:
		d.list(n, v, f)
	case reflect.String:
		if s, ok := n.Value.(string); ok {
			v.SetString(s)
		} else {
			d.mismatch(n, f, "a string in quotes")
		}
	case reflect.Bool:
		if b, ok := n.Value.(bool); ok {
			v.SetBool(b != f.Is("negated"))
		} else {
			d.mismatch(n, f, "true or false")
		}
	default:
		d.number(n, v, f)
	}
}

// special decodes the types that are not written as they are held.
func (d *decoder) special(n *document.Node, v reflect.Value, f *field) bool {
	text, isText := n.Value.(string)
	flag, isFlag := n.Value.(bool)
	if text == auto && f.Is(auto) {
		v.SetZero()
		return true
	}
	switch p := v.Addr().Interface().(type) {
	case *[]graph.Parameter:
		d.parameters(n, p, f)
		return true
	case *parameterValue:
		if flag {
			*p = 1
		}
		return isFlag
	case *bake.Loop:
		if isFlag {
			*p = map[bool]bake.Loop{true: bake.LoopSeamless, false: bake.LoopNever}[flag]
			return true
		}
	case *LOD:
		if ratio, ok := toFloat(n); ok {
			text, isText = fmt.Sprint(ratio), true
		}
	}
	u, ok := v.Addr().Interface().(encoding.TextUnmarshaler)
	if !ok {
		return false
	}
	if !isText {
		d.mismatch(n, f, "a string in quotes")
	} else if err := u.UnmarshalText([]byte(text)); err != nil {
		d.fail(n, "%v", err)
	}
	return true
}

func toFloat(n *document.Node) (float64, bool) {
	if i, ok := n.Value.(int64); ok {
		return float64(i), true
	}
	x, ok := n.Value.(float64)
	return x, ok && finite.Within(math.MaxFloat64, x)
}

func (d *decoder) number(n *document.Node, v reflect.Value, f *field) {
	switch x, ok := toFloat(n); {
	case !ok:
		d.mismatch(n, f, "a number")
	case x <= 0 && f.Is("positive"):
		d.mismatch(n, f, "a number above 0")
	case x < 0 && f.Is("unsigned"):
		d.mismatch(n, f, "a number from 0 up")
	case v.CanFloat():
		v.SetFloat(x)
	case x != math.Trunc(x):
		d.mismatch(n, f, "a whole number")
	case math.Abs(x) > 1<<62 || v.OverflowInt(int64(x)):
		d.mismatch(n, f, "a smaller number")
	default:
		v.SetInt(int64(x))
	}
}

func (d *decoder) list(n *document.Node, v reflect.Value, f *field) {
	items := n.Children
	switch {
	case v.Kind() == reflect.Array:
		if n.Kind != document.Array || len(items) != v.Len() {
			d.fail(n, "%s: expected a list of %d numbers", f.Key, v.Len())
			return
		}
	case n.Kind == document.Table:
		d.mismatch(n, f, "a list (the header of each item has double brackets)")
		return
	case n.Kind == document.Scalar:
		items = []*document.Node{n}
		fallthrough
	default:
		v.SetZero()
		v.Grow(len(items))
		v.SetLen(len(items))
	}
	for i, item := range items {
		d.value(item, v.Index(i), f)
	}
}

func (d *decoder) table(n *document.Node, v reflect.Value, owner *field) {
	fields := setting.Fields(v.Type())
	if n.Kind == document.Scalar && fields[0].Is("short") && v.Type() != reflect.TypeFor[Action]() {
		d.value(n, v.FieldByIndex(fields[0].Index), owner)
		return
	}
	if n.Kind != document.Table {
		d.mismatch(n, owner, "a table")
		return
	}
	for _, child := range n.Children {
		d.key(child, v, fields, owner.Key)
	}
	inFrames := n.Get("frame") != nil
	if v.Type() == reflect.TypeFor[Event]() && (inFrames && cmp.Or(n.Get("time"), n.Get("duration")) != nil || !inFrames && n.Get("frames") != nil) {
		d.fail(n, "%s: give time and duration in seconds, or else frame and frames, but do not mix them", owner.Key)
	}
	for _, f := range fields {
		if f.Is("required") && n.Get(f.Key) == nil && (f.Key != "time" || !inFrames) {
			d.fail(n, "%s: key %q is missing", owner.Key, f.Key)
		}
	}
}

// key decodes one of a table's values into its field of v.
func (d *decoder) key(n *document.Node, v reflect.Value, fields []field, table string) {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.Key == n.Key }); i >= 0 {
		d.value(n, v.FieldByIndex(fields[i].Index), &fields[i])
		return
	}
	if len(d.problems) > maxProblems {
		return
	}
	valid := lists.Map(fields, func(f field) string { return f.Key })
	hint := names.Hint(n.Key, valid)
	switch {
	case table == "":
		d.fail(n, "unknown key %.60q%s", n.Key, names.Hint(n.Key, append(valid, modelsKey)))
		return
	case slices.ContainsFunc(modelFields, func(f field) bool { return f.Key == n.Key }):
		hint += "; as a setting of the model, it must come before the header"
	}
	d.fail(n, "unknown key %.60q in %s%s", n.Key, table, hint)
}

func (d *decoder) parameters(n *document.Node, parameters *[]graph.Parameter, f *field) {
	if n.Kind != document.Table {
		d.mismatch(n, f, `a table such as { speed = "float" }`)
		return
	}
	for _, child := range n.Children {
		var p parameter
		d.value(child, reflect.ValueOf(&p).Elem(), &field{Key: fmt.Sprintf("parameter %.60q", child.Key)})
		*parameters = append(*parameters, p.named(child.Key))
	}
}
