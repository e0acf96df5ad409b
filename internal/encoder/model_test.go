package encoder

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const weightsFile = "model.safetensors"

// A folder is a model's files by name.
type folder map[string]string

// tinyModel has random weights, and sizes that are multiples of no tile's.
func tinyModel() folder {
	const hidden, wide, positions = 30, 50, 128
	vocabulary := strings.Fields("[PAD] [UNK] [CLS] [SEP] card ##s lost ? Card café cafe 中 文 ##文")
	r := rand.New(rand.NewPCG(1, 1))
	header, body := map[string]tensorEntry{}, []byte{}
	tensor := func(name string, shape ...int) {
		start, size := len(body), 1
		for _, n := range shape {
			size *= n
		}
		for range size {
			body = binary.LittleEndian.AppendUint32(body, math.Float32bits(float32(r.NormFloat64()/2)))
		}
		header[name] = tensorEntry{"F32", shape, [2]uint64{uint64(start), uint64(len(body))}}
	}
	biased := func(name string, shape ...int) {
		tensor(name+".weight", shape...)
		tensor(name+".bias", shape[0])
	}
	tensor("embeddings.word_embeddings.weight", len(vocabulary), hidden)
	tensor("embeddings.position_embeddings.weight", positions, hidden)
	tensor("embeddings.token_type_embeddings.weight", 2, hidden)
	biased("embeddings.LayerNorm", hidden)
	for _, layer := range []string{"encoder.layer.0.", "encoder.layer.1."} {
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			biased(layer+"attention."+name, hidden, hidden)
		}
		biased(layer+"attention.output.LayerNorm", hidden)
		biased(layer+"intermediate.dense", wide, hidden)
		biased(layer+"output.dense", hidden, wide)
		biased(layer+"output.LayerNorm", hidden)
	}
	text, _ := json.Marshal(header)
	text = append(text, bytes.Repeat([]byte(" "), 8-len(text)%8)...)
	return folder{
		"config.json": fmt.Sprintf(`{"model_type": "bert", "hidden_size": %d, "intermediate_size": %d, "num_attention_heads": 3,
			"num_hidden_layers": 2, "max_position_embeddings": %d, "vocab_size": %d}`, hidden, wide, positions, len(vocabulary)),
		"vocab.txt": strings.Join(vocabulary, "\n") + "\n",
		weightsFile: string(slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, body)),
	}
}

func (f folder) with(name, content string) folder {
	f[name] = content
	return f
}

func (f folder) without(name string) folder {
	delete(f, name)
	return f
}

func (f folder) edit(name, from, to string) folder {
	return f.with(name, strings.ReplaceAll(f[name], from, to))
}

func (f folder) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// try returns the first error from opening a folder and embedding a text.
func (f folder) try(t *testing.T) error {
	dir := f.write(t)
	e, err := Open(dir, dir)
	if err != nil {
		return err
	}
	defer e.Close()
	_, err = e.Embed(t.Context(), []string{"lost card"})
	return err
}

func TestABadFolderGetsAnErrorNamingTheFile(t *testing.T) {
	weights := tinyModel()[weightsFile]
	for _, c := range []struct {
		folder      folder
		file, cause string
	}{
		{folder{}, "config.json", "needs a readable"},
		{tinyModel().without("vocab.txt"), "vocab.txt", "needs a readable"},
		{tinyModel().without(weightsFile), weightsFile, "needs a readable"},
		{tinyModel().with("config.json", "{"), "config.json", "unexpected end"},
		{tinyModel().edit("config.json", `"bert"`, `"mpnet"`), "config.json", `"mpnet"`},
		{tinyModel().edit("config.json", `{`, `{"hidden_act": "relu",`), "config.json", `"relu"`},
		{tinyModel().edit("config.json", `{`, `{"position_embedding_type": "alibi",`), "config.json", `"alibi"`},
		{tinyModel().edit("config.json", `heads": 3`, `heads": 0`), "config.json", "too small"},
		{tinyModel().edit("config.json", `heads": 3`, `heads": 4`), "config.json", "4 attention heads"},
		{tinyModel().edit("config.json", `layers": 2`, `layers": 1`), weightsFile, "more layers"},
		{tinyModel().edit("config.json", `layers": 2`, `layers": 2000000000`), weightsFile, "no tensor encoder.layer.2"},
		{tinyModel().edit("config.json", `50`, `60`), weightsFile, "shape [50 30]"},
		{tinyModel().with("tokenizer_config.json", `{"tokenizer_class": "XLMRobertaTokenizer"}`), "tokenizer_config.json", "XLMRoberta"},
		{tinyModel().with("sentence_bert_config.json", `{"max_seq_length": 1}`), "sentence_bert_config.json", "no room"},
		{tinyModel().with("1_Pooling/config.json", `{"pooling_mode_max_tokens": true}`), "config.json", "neither mean nor CLS"},
		{tinyModel().with("modules.json", `[{"type": "sentence_transformers.models.Dense"}]`), "modules.json", "Dense"},
		{tinyModel().edit("vocab.txt", "##文\n", ""), "vocab.txt", "13 tokens"},
		{tinyModel().edit("vocab.txt", "##文\n", "##文\nmore\n"), "vocab.txt", "15 tokens"},
		{tinyModel().edit("vocab.txt", "[SEP]", "</s>"), "vocab.txt", "no [SEP]"},
		{tinyModel().with(weightsFile, ""), weightsFile, "not a safetensors file"},
		{tinyModel().with(weightsFile, "<!doctype html><title>Sign in</title>"), weightsFile, "not a safetensors file"},
		{tinyModel().with(weightsFile, weights[:len(weights)-1]), weightsFile, "cut short"},
		{tinyModel().edit(weightsFile, `"shape":`, `"shape";`), weightsFile, "header is corrupt"},
		{tinyModel().edit(weightsFile, `"F32"`, `"F16"`), weightsFile, "F16"},
		{tinyModel().edit(weightsFile, `:[0,`, `:[4,`), weightsFile, "wrong length"},
		{tinyModel().with(weightsFile, weights[:len(weights)-4]+"\xff\xff\xff\xff"), weightsFile, "weights are corrupt"},
		{tinyModel().with(weightsFile, weights[:len(weights)-1000]+strings.Repeat("\x00", 1000)), weightsFile, "weights are corrupt"},
	} {
		err := c.folder.try(t)
		if err == nil || !strings.Contains(err.Error(), c.file) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v\nwant an error with %s and %q", err, c.file, c.cause)
		}
	}
}

func TestDamagedWeightsNeverPanic(t *testing.T) {
	f := tinyModel()
	sound := f[weightsFile]
	headerEnd := headerLengthSize + int(binary.LittleEndian.Uint64([]byte(sound)))
	rapid.Check(t, func(rt *rapid.T) {
		weights := []byte(sound)
		for range rapid.IntRange(1, 3).Draw(rt, "changes") {
			weights[rapid.IntRange(0, headerEnd).Draw(rt, "at")] = rapid.SampledFrom([]byte("0189-,] \xff")).Draw(rt, "byte")
		}
		if err := f.with(weightsFile, string(weights)).try(t); err != nil && !strings.Contains(err.Error(), weightsFile) {
			rt.Fatalf("the error names no file: %v", err)
		}
	})
}

func TestWeightsTruncatedWhileInUse(t *testing.T) {
	dir := tinyModel().write(t)
	e := open(t, dir)
	if err := os.Truncate(filepath.Join(dir, weightsFile), 0); err != nil {
		if runtime.GOOS == "windows" {
			return // Windows protects a mapped file.
		}
		t.Fatal(err)
	}
	if _, err := e.Embed(t.Context(), []string{"card"}); err == nil || !strings.Contains(err.Error(), weightsFile+": the file shrank") {
		t.Errorf("got %v", err)
	}
}

func TestFoldersThatDifferOnlyInForm(t *testing.T) {
	weights := []byte(tinyModel()[weightsFile])
	length := binary.LittleEndian.Uint64(weights)
	unaligned := slices.Concat(binary.LittleEndian.AppendUint64(nil, length+1), []byte(" "), weights[headerLengthSize:])
	want := embed(t, open(t, tinyModel().write(t)), "lost cards?")[0]
	for name, f := range map[string]folder{
		"CRLF":      tinyModel().edit("vocab.txt", "\n", "\r\n"),
		"BOM":       tinyModel().edit("config.json", "{", "\uFEFF{"),
		"unaligned": tinyModel().with(weightsFile, string(unaligned)),
		"mean":      tinyModel().with("1_Pooling/config.json", `{"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true}`),
	} {
		if got := embed(t, open(t, f.write(t)), "lost cards?")[0]; !slices.Equal(got, want) {
			t.Errorf("%s: the embedding differs", name)
		}
	}
}

func TestAFolderCanAskForCLSPooling(t *testing.T) {
	for _, pooling := range []string{`{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}`, `{"pooling_mode": "cls"}`} {
		if e := open(t, tinyModel().with("1_Pooling/config.json", pooling).write(t)); !e.model.poolFirst {
			t.Errorf("%s was not obeyed", pooling)
		}
	}
}
