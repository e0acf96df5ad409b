// Package plainjson writes JSON for models and people, who read <, > and & better than their escapes.
package plainjson

import (
	"bytes"
	"encoding/json"
)

// Marshal is [json.Marshal] with those three left as they are.
func Marshal(v any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), nil
}
