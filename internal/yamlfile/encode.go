package yamlfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/plainjson"
)

const (
	// maxInline is the widest value that still reads well on its key's line.
	maxInline = 72
	// batchSize is enough states or cases to be worth setting up an encoder for.
	batchSize   = 8
	documentEnd = "...\n"
)

// Encode returns the struct v as the text of a file called name: JSON if the
// name ends in .json, and otherwise YAML.
func Encode(name string, v any) ([]byte, error) {
	root := toNode(reflect.ValueOf(v))
	var out bytes.Buffer
	if IsJSON(name, nil) {
		err := json.Indent(&out, append(appendJSON(nil, root), '\n'), "", "  ")
		return out.Bytes(), err
	}
	if len(root.Content) == 0 {
		return encodeYAML(root)
	}
	for entry := range slices.Chunk(root.Content, 2) {
		if err := encodeEntry(&out, entry[0], entry[1]); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// encodeEntry writes one key of the top level. It writes a long collection in
// batches, as the library's encoder holds on to every value that it has written until it is closed.
func encodeEntry(out *bytes.Buffer, key, value *yaml.Node) error {
	batches := [][]*yaml.Node{value.Content}
	if value.Style != yaml.FlowStyle && len(value.Content) > 0 {
		batches = slices.Collect(slices.Chunk(value.Content, batchSize*stride(value)))
	}
	for i, batch := range batches {
		some := *value
		some.Content = batch
		text, err := encodeYAML(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, &some}})
		if err != nil {
			return err
		}
		if i > 0 {
			_, text, _ = bytes.Cut(text, []byte("\n")) // the key has been written
		}
		if bytes.HasSuffix(text, []byte("\n"+documentEnd)) { // as after a block that ends in blank lines
			text = text[:len(text)-len(documentEnd)]
		}
		out.Write(text)
	}
	return nil
}

func encodeYAML(n *yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	enc := yaml.NewEncoder(&out)
	enc.SetIndent(2)
	if err := enc.Encode(n); err != nil {
		return nil, err
	}
	err := enc.Close()
	return out.Bytes(), err
}

func toNode(v reflect.Value) *yaml.Node {
	switch v.Kind() {
	case reflect.Invalid:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case reflect.Pointer, reflect.Interface:
		return toNode(v.Elem())
	case reflect.Map:
		return objectNode(v)
	case reflect.Float64:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(v.Float(), 'f', -1, 64)}
	case reflect.Struct:
		return structNode(v)
	case reflect.Slice:
		return listNode(v)
	case reflect.String:
		return textNode(v.String())
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
}

func textNode(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	switch strings.ToLower(text) {
	case "y", "n", "yes", "no", "on", "off", "<<": // other YAML readers would not see text
		n.Style = yaml.DoubleQuotedStyle
	}
	if text != strings.TrimLeft(text, " \t\r\n\u0085\u2028\u2029") { // the encoder's block style loses these
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func structNode(v reflect.Value) *yaml.Node {
	layout := layoutOf(v.Type())
	n := &yaml.Node{Kind: yaml.MappingNode}
	onlyShort := layout.short >= 0
	for _, f := range layout.fields {
		field := v.FieldByIndex(f.index)
		if f.omits(field) {
			continue
		}
		n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: f.name}, styled(toNode(field), f.style))
		onlyShort = onlyShort && f.index[0] == layout.short
	}
	if onlyShort {
		return toNode(v.Field(layout.short))
	}
	return n
}

// styled applies a field's file tag to its value.
func styled(n *yaml.Node, style string) *yaml.Node {
	switch {
	case style == tagSingle && len(n.Content) == 1:
		return n.Content[0]
	case (style == tagSingle || style == tagInline) && fitsInline(n):
		n.Style = yaml.FlowStyle
	}
	return n
}

func listNode(v reflect.Value) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode}
	key := layoutOf(v.Type().Elem()).key
	if key >= 0 {
		n.Kind = yaml.MappingNode
	}
	for _, item := range v.Seq2() {
		if key >= 0 {
			n.Content = append(n.Content, toNode(item.Field(key)))
		}
		n.Content = append(n.Content, toNode(item))
	}
	return n
}

func fitsInline(n *yaml.Node) bool {
	width := 0
	for _, child := range n.Content {
		if width += len(child.Value) + len(", "); width > maxInline || child.Kind != yaml.ScalarNode {
			return false
		}
	}
	return true
}

func appendJSON(out []byte, n *yaml.Node) []byte {
	if n.Tag == "!!str" {
		quoted, _ := plainjson.Marshal(n.Value) // a string always encodes
		return append(out, quoted...)
	}
	if n.Kind == yaml.ScalarNode {
		return append(out, n.Value...)
	}
	brackets, separators := "[]", ",,"
	if n.Kind == yaml.MappingNode {
		brackets, separators = "{}", ",:"
	}
	out = append(out, brackets[0])
	for i, child := range n.Content {
		if i > 0 {
			out = append(out, separators[i%2])
		}
		out = appendJSON(out, child)
	}
	return append(out, brackets[1])
}
