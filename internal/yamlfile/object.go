package yamlfile

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// object fills v, a map[string]any, from n.
func (d *decoder) object(n *yaml.Node, what string, v reflect.Value) error {
	if n.Kind != yaml.MappingNode {
		return d.errorf(n, "%s must be a mapping, such as {name: value}", what)
	}
	entries, err := d.entries(n)
	if err != nil {
		return err
	}
	object := make(map[string]any, len(entries))
	for _, e := range entries {
		if isNull(e.value) && e.value.Value == "" && n.Style == yaml.FlowStyle {
			return d.errorf(e.key, "%q has no value; inside { }, quote text that holds a comma", e.key.Value)
		}
		if object[e.key.Value], err = decodeAs[any](d, e.value, strconv.Quote(e.key.Value)); err != nil {
			return err
		}
	}
	v.Set(reflect.ValueOf(object))
	return nil
}

// untyped returns n as package json would. Only what JSON would accept is a
// number, so 007 and 2027-03-14 stay text.
func (d *decoder) untyped(n *yaml.Node, what string) (v any, err error) {
	switch {
	case n.Kind == yaml.MappingNode:
		return decodeAs[map[string]any](d, n, what)
	case n.Kind == yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = decodeAs[any](d, n.Content[i], "an item of "+what)
		}
		return items, err
	case n.Tag == "!!bool":
		return strings.EqualFold(n.Value, "true"), nil
	case (n.Tag == "!!int" || n.Tag == "!!float") && json.Valid([]byte(n.Value)):
		return decodeAs[float64](d, n, what)
	}
	return decodeAs[string](d, n, what)
}

func decodeAs[T any](d *decoder, n *yaml.Node, what string) (v T, err error) {
	err = d.value(n, what, reflect.ValueOf(&v).Elem())
	return v, err
}

func objectNode(v reflect.Value) *yaml.Node {
	n, object := &yaml.Node{Kind: yaml.MappingNode}, v.Interface().(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		n.Content = append(n.Content, textNode(key), styled(toNode(reflect.ValueOf(object[key])), tagInline))
	}
	return n
}
