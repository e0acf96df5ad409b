package encoder

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// A tensor that is given out has as many numbers as its shape, from within the file.
func FuzzTensors(f *testing.F) {
	f.Add(`{"w":{"dtype":"F32","shape":[2,3],"data_offsets":[0,24]},"__metadata__":{"format":"pt"}}`, make([]byte, 24))
	f.Add(`{"w":{"dtype":"F32","shape":[2,3],"data_offsets":[25,1]}}`, make([]byte, 25))
	f.Fuzz(func(t *testing.T, header string, body []byte) {
		length := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
		for _, data := range [][]byte{slices.Concat(length, []byte(header), body), slices.Concat(body, length)} {
			file := &tensorFile{mapping: data}
			if file.readHeader() != nil {
				continue
			}
			if w := file.floats("w", 2, 3); (len(w) == 6) == (file.err != nil) {
				t.Fatalf("got %d numbers, and %v", len(w), file.err)
			}
		}
	})
}

// Tokens are the model's own, between its marks and within its limit, and space around a text changes none.
func FuzzTokens(f *testing.F) {
	f.Add("Cards Café 中文 lo\xffst[SEP][MASK]e\u0301")
	f.Add(strings.Repeat("?", 200))
	model := tinyModel()
	e, vocabulary := open(f, model.write(f)), strings.Fields(model["vocab.txt"])
	f.Fuzz(func(t *testing.T, text string) {
		ids := e.Tokens(text)
		if vocabulary[ids[0]] != "[CLS]" || vocabulary[ids[len(ids)-1]] != "[SEP]" || len(ids) > 128 || int(slices.Max(ids)) >= len(vocabulary) {
			t.Fatalf("%q gave %v", text, ids)
		}
		if spaced := e.Tokens(" " + text + "\n"); !slices.Equal(spaced, ids) {
			t.Fatalf("%q gave %v, and %v with space around it", text, ids, spaced)
		}
	})
}
