package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/jsonsize"
	"github.com/turnout/turnout/internal/textfile"
)

// maxValues bounds the memory that a file takes, as a value costs some 300 bytes
// however short it is. It is room for 300,000 cases of one turn.
const maxValues = 2_000_000

// CheckSize refuses YAML or JSON that could hold too many values. It counts the
// marks that start one, wherever they stand, so that it need not parse the text.
func CheckSize(name string, text []byte) error {
	marks := 0
	for _, mark := range []string{",", ":", "[", "{", "- ", "-\t", "-\n", "-\r", "?"} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > maxValues {
		return errorAt(name, 0, "the file has more than %d values, going by its commas, colons, dashes and brackets; split it", maxValues)
	}
	return nil
}

// IsJSON reports whether a file is JSON, by its name or its text.
func IsJSON(name string, text []byte) bool {
	return strings.EqualFold(filepath.Ext(name), ".json") || json.Valid(text)
}

// TopKeys returns the keys at the top level of a file, of whatever kind it is.
func TopKeys(name string, text []byte) ([]string, error) {
	root, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	var keys []string
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		keys = append(keys, root.Content[i].Value)
	}
	return keys, nil
}

// parse returns the one document in text.
func parse(name string, text []byte) (*yaml.Node, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errorAt(name, 0, "the file is empty")
	}
	if err := CheckSize(name, text); err != nil {
		return nil, err
	}
	if IsJSON(name, text) {
		return parseJSON(name, text)
	}
	var root *yaml.Node
	for dec := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var doc yaml.Node
		switch err := dec.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errorAt(name, 0, "the file is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(name, text, err)
		case isNull(doc.Content[0]): // a stray "---"
		case root != nil:
			return nil, errorAt(name, doc.Line, `a second document starts here; remove the "---" or split the file`)
		default:
			root = doc.Content[0]
		}
	}
}

func syntaxError(name string, text []byte, err error) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return errorAt(name, 0, "broken YAML: %w", err)
	}
	line, remedy := bad.Mark.Line, `line up the indentation, and quote text that holds ": " or starts with punctuation`
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		remedy = "remove the ``` lines around the text"
	case strings.Contains(bad.Message, "max depth"):
		return errorAt(name, line, "this is nested more than %d deep", maxDepth)
	case strings.Contains(bad.ContextMsg, "flow"), strings.Contains(bad.ContextMsg, "quoted"):
		line, remedy = bad.ContextMark.Line, "close the bracket or quote that opens on this line"
	case bytes.Contains(text, []byte("\n\t")):
		remedy = "indent with spaces, not tabs"
	case bytes.Contains(text, []byte(":\u00a0")):
		remedy = "replace the no-break space after a colon with a plain one"
	}
	return errorAt(name, line, "broken YAML (%s); %s", bad.Message, remedy)
}

// parseJSON exists because YAML parsers refuse some JSON, such as an emoji
// escaped as a surrogate pair.
func parseJSON(name string, text []byte) (*yaml.Node, error) {
	if err := UnmarshalJSON(name, text, new(json.RawMessage)); err != nil {
		return nil, err
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	var doc yaml.Node
	open := []*yaml.Node{&doc}
	for line, counted := 1, int64(0); len(doc.Content) == 0 || len(open) > 1; {
		token, err := dec.Token()
		if err != nil {
			return nil, err
		}
		line += bytes.Count(text[counted:dec.InputOffset()], []byte("\n"))
		counted = dec.InputOffset()

		node, parent := &yaml.Node{Line: line, Kind: yaml.ScalarNode}, open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			node.Kind, open = yaml.MappingNode, append(open, node)
		case json.Delim('['):
			node.Kind, open = yaml.SequenceNode, append(open, node)
		case nil:
			node.Tag = "!!null"
		case true, false:
			node.Tag, node.Value = "!!bool", fmt.Sprint(token)
		default:
			node.Tag, node.Value = "!!str", fmt.Sprint(token)
			if _, ok := token.(json.Number); ok {
				node.Tag = "!!float"
			}
		}
		parent.Content = append(parent.Content, node)
	}
	return doc.Content[0], nil
}

// UnmarshalJSON is [json.Unmarshal] with errors that give the place. It is for
// files that programs write, in which unknown keys are no mistake.
func UnmarshalJSON(name string, text []byte, v any) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return errorAt(name, 0, "the file is empty")
	}
	err := jsonsize.Unmarshal(text, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(name, textfile.Line(text, int(syntax.Offset)), "broken JSON (%w); check the commas, quotes and brackets", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the file"
		if mismatch.Field != "" {
			what = strconv.Quote(mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:])
		}
		return errorAt(name, textfile.Line(text, int(mismatch.Offset)), "%s cannot be a JSON %s", what, mismatch.Value)
	}
	if err != nil {
		return errorAt(name, 0, "%w", err)
	}
	return nil
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }
