package yamlfile

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/spell"
)

const (
	// maxAliased bounds the bytes that aliases may repeat, so that a small file
	// cannot stand for a huge one.
	maxAliased = 32 << 20
	// maxDepth is far past any real file, and stops an alias that contains itself.
	maxDepth = 200
)

// Decode fills the struct that v points to from text, whose file is called
// name. A file that says it is of another version than this one is refused
// before anything else in it is.
func Decode(name string, text []byte, version int, v any) (*Source, error) {
	root, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	return decode(name, root, version, v)
}

func decode(name string, root *yaml.Node, version int, v any) (*Source, error) {
	d := decoder{Source: &Source{name: name, lines: map[any]int{}}}
	if err := d.checkVersion(root, version); err != nil {
		return nil, err
	}
	if err := d.value(root, "the file", reflect.ValueOf(v).Elem()); err != nil {
		return nil, err
	}
	return d.Source, nil
}

type decoder struct {
	*Source
	depth   int
	aliased int
}

func (d *decoder) errorf(n *yaml.Node, format string, args ...any) error {
	return errorAt(d.name, n.Line, format, args...)
}

func (d *decoder) checkVersion(root *yaml.Node, version int) error {
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		key, value := root.Content[i], root.Content[i+1]
		if key.Value == "version" && value.Value != strconv.Itoa(version) {
			return d.errorf(key, "this Turnout reads version %d, not %q; correct it, or upgrade Turnout", version, value.Value)
		}
	}
	return nil
}

// value fills v from n. Errors call it what.
func (d *decoder) value(n *yaml.Node, what string, v reflect.Value) error {
	n, err := d.enter(n)
	defer func() { d.depth-- }()
	if err != nil || isNull(n) {
		return err
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return d.value(n, what, v.Elem())
	case reflect.Struct:
		return d.structure(n, what, v)
	case reflect.Map:
		return d.object(n, what, v)
	case reflect.Interface:
		untyped, err := d.untyped(n, what)
		v.Set(reflect.ValueOf(untyped))
		return err
	case reflect.Slice:
		if layoutOf(v.Type().Elem()).key >= 0 {
			return d.keyedList(n, what, v)
		}
		return d.list(n, what, v)
	}
	return d.scalar(n, what, v)
}

// enter goes one level down, following an alias, within the limits.
func (d *decoder) enter(n *yaml.Node) (*yaml.Node, error) {
	if d.depth++; d.depth > maxDepth {
		return nil, d.errorf(n, "this is nested more than %d deep", maxDepth)
	}
	if n.Kind != yaml.AliasNode {
		return n, nil
	}
	if d.aliased += weight(n.Alias); d.aliased > maxAliased {
		return nil, d.errorf(n, "aliases repeat more than %d MB; use fewer", maxAliased>>20)
	}
	return n.Alias, nil
}

// weight is roughly the memory that decoding n takes, its own aliases aside.
func weight(n *yaml.Node) int {
	total := 64 + len(n.Value)
	for _, child := range n.Content {
		total += weight(child)
	}
	return total
}

func (d *decoder) place(v reflect.Value, n *yaml.Node) { d.lines[v.Addr().Interface()] = n.Line }

func (d *decoder) structure(n *yaml.Node, what string, v reflect.Value) error {
	layout := layoutOf(v.Type())
	if n.Kind == yaml.ScalarNode && layout.short >= 0 {
		d.place(v.Field(layout.short), n)
		return d.value(n, what, v.Field(layout.short))
	}
	if n.Kind != yaml.MappingNode {
		return d.errorf(n, "%s must be a mapping, with keys such as %s", what, strings.Join(layout.names(), ", "))
	}
	entries, err := d.entries(n)
	if err != nil {
		return err
	}
	for _, e := range entries {
		i := slices.IndexFunc(layout.fields, func(f field) bool { return f.name == e.key.Value })
		switch {
		case e.key.Value == "$schema": // for editors
			continue
		case i < 0 && isNull(e.value) && n.Style == yaml.FlowStyle:
			return d.errorf(e.key, "%q is not a key; inside { }, quote text that holds a comma", e.key.Value)
		case i < 0:
			return d.errorf(e.key, "%q is not a key of %s; %s", e.key.Value, what, spell.Advice(e.key.Value, layout.names()))
		}
		field := v.FieldByIndex(layout.fields[i].index)
		d.place(field, e.key)
		if err := d.value(e.value, strconv.Quote(e.key.Value), field); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) list(n *yaml.Node, what string, v reflect.Value) error {
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		items = slices.DeleteFunc(slices.Clone(n.Content), func(n *yaml.Node) bool { return isNull(n) && n.Value == "" })
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	what = "an item of " + what
	for i, item := range items {
		if isNull(item) { // as an item, null can only be a word
			item = &yaml.Node{Kind: yaml.ScalarNode, Value: item.Value, Line: item.Line}
		}
		if v.Type().Elem().Kind() == reflect.Struct {
			d.place(v.Index(i), item)
		}
		if err := d.value(item, what, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) keyedList(n *yaml.Node, what string, v reflect.Value) error {
	if n.Kind != yaml.MappingNode {
		return d.errorf(n, `%s must be a mapping; start each entry with its name and a colon, not with "-"`, what)
	}
	entries, err := d.entries(n)
	if err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), len(entries), len(entries)))
	for i, e := range entries {
		item := v.Index(i)
		d.place(item, e.key)
		item.Field(layoutOf(item.Type()).key).SetString(e.key.Value)
		if err := d.value(e.value, strconv.Quote(e.key.Value), item); err != nil {
			return err
		}
	}
	return nil
}

type entry struct{ key, value *yaml.Node }

// entries returns a mapping's own entries, then those that it merges in with "<<".
func (d *decoder) entries(n *yaml.Node) ([]entry, error) {
	entries := make([]entry, 0, len(n.Content)/2)
	seen := make(map[string]int, len(n.Content)/2)
	var merged []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch first, twice := seen[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return nil, d.errorf(key, "a key must be plain text; quote text that starts with a bracket")
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case twice:
			return nil, d.errorf(key, "%q already stands on line %d; rename or remove one", key.Value, first)
		default:
			seen[key.Value] = key.Line
			entries = append(entries, entry{key, value})
		}
	}
	for _, other := range merged {
		more, err := d.mergedEntries(other)
		if err != nil {
			return nil, err
		}
		for _, e := range more {
			if _, overridden := seen[e.key.Value]; !overridden {
				seen[e.key.Value] = e.key.Line
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}

func (d *decoder) mergedEntries(n *yaml.Node) ([]entry, error) {
	n, err := d.enter(n)
	defer func() { d.depth-- }()
	if err != nil {
		return nil, err
	}
	if n.Kind != yaml.MappingNode {
		return nil, d.errorf(n, `"<<" can only merge a mapping`)
	}
	return d.entries(n)
}

// numberSign matches a comment that is more likely the rest of "order #1042".
var numberSign = lazy.Compile(`^#\w*\d`)

func (d *decoder) scalar(n *yaml.Node, what string, v reflect.Value) error {
	switch v.Kind() {
	case reflect.String:
		if n.Kind != yaml.ScalarNode {
			return d.errorf(n, `%s must be text; quote text that holds ": " or starts with a bracket`, what)
		}
		if n.Style == 0 && numberSign.MatchString(n.LineComment) {
			return d.errorf(n, `YAML would drop %q as a comment; quote the text, or put a space after the "#"`, n.LineComment)
		}
		v.SetString(n.Value)
	case reflect.Bool:
		switch strings.ToLower(n.Value) {
		case "true", "yes", "on":
			v.SetBool(true)
		case "false", "no", "off":
		default:
			return d.errorf(n, "%s must be true or false", what)
		}
	case reflect.Int:
		i, err := strconv.Atoi(n.Value)
		if err != nil {
			return d.errorf(n, "%s must be a whole number", what)
		}
		v.SetInt(int64(i))
	default:
		f, err := strconv.ParseFloat(n.Value, 64)
		if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
			return d.errorf(n, "%s must be a number, written like 0.75", what)
		}
		v.SetFloat(f)
	}
	return nil
}
