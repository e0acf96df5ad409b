package encoder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// config is what a model's JSON files say.
type config struct {
	architecture
	normalizer normalizer
	maxTokens  int  // counting [CLS] and [SEP]
	poolFirst  bool // the embedding is [CLS]'s state rather than the mean of all
}

// architecture is config.json.
type architecture struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Positions    int     `json:"max_position_embeddings"`
	Vocabulary   int     `json:"vocab_size"`
	Segments     int     `json:"type_vocab_size"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

func readConfig(dir string) (config, error) {
	// Settings that a file leaves out have the defaults of Hugging Face's BERT.
	cfg := config{architecture: architecture{Activation: "gelu", PositionType: "absolute", Segments: 2, Epsilon: 1e-12}}
	for _, read := range []func(string) error{cfg.readArchitecture, cfg.readSpelling, cfg.readSentence, cfg.readPooling, checkModules} {
		if err := read(dir); err != nil {
			return config{}, err
		}
	}
	return cfg, nil
}

func (c *config) readArchitecture(dir string) error {
	path := filepath.Join(dir, "config.json")
	if err := readJSON(path, &c.architecture); err != nil {
		return err
	}
	switch {
	case c.Type != "bert":
		return unsupported(path, "the model type is %q", c.Type)
	case c.Activation != "gelu":
		return unsupported(path, "the activation is %q", c.Activation)
	case c.PositionType != "absolute":
		return unsupported(path, "the position embeddings are %q", c.PositionType)
	case min(c.Hidden, c.Intermediate, c.Heads, c.Layers, c.Vocabulary, c.Segments) < 1 || c.Positions < minTokens || c.Epsilon <= 0:
		return damaged(path, "a size is missing or too small")
	case c.Hidden%c.Heads != 0:
		return damaged(path, "%d features cannot be shared among %d attention heads", c.Hidden, c.Heads)
	}
	return nil
}

// minTokens leaves room for one token between [CLS] and [SEP].
const minTokens = 3

func (c *config) readSpelling(dir string) error {
	path := filepath.Join(dir, "tokenizer_config.json")
	s := struct {
		Class        string  `json:"tokenizer_class"`
		Lowercase    bool    `json:"do_lower_case"`
		StripAccents *bool   `json:"strip_accents"` // nil follows Lowercase
		SplitHan     bool    `json:"tokenize_chinese_chars"`
		MaxLength    float64 `json:"model_max_length"` // about 1e30 stands for no limit
	}{Class: "BertTokenizer", Lowercase: true, SplitHan: true}
	if err := readOptionalJSON(path, &s); err != nil {
		return err
	}
	if strings.TrimSuffix(s.Class, "Fast") != "BertTokenizer" {
		return unsupported(path, "the tokenizer is %s", s.Class)
	}
	c.normalizer = normalizer{lowercase: s.Lowercase, stripAccents: *cmp.Or(s.StripAccents, &s.Lowercase), splitHan: s.SplitHan}
	c.maxTokens = c.Positions
	if s.MaxLength >= minTokens && s.MaxLength < float64(c.Positions) {
		c.maxTokens = int(s.MaxLength)
	}
	return nil
}

// readSentence overrides what readSpelling found.
func (c *config) readSentence(dir string) error {
	path := filepath.Join(dir, "sentence_bert_config.json")
	s := struct {
		MaxLength int  `json:"max_seq_length"`
		Lowercase bool `json:"do_lower_case"`
	}{MaxLength: c.maxTokens}
	if err := readOptionalJSON(path, &s); err != nil {
		return err
	}
	if s.MaxLength < minTokens {
		return damaged(path, "a max_seq_length of %d leaves no room for text", s.MaxLength)
	}
	c.maxTokens = min(s.MaxLength, c.Positions)
	c.normalizer.lowercase = c.normalizer.lowercase || s.Lowercase
	return nil
}

func (c *config) readPooling(dir string) error {
	path := filepath.Join(dir, "1_Pooling", "config.json")
	var settings map[string]json.RawMessage
	if err := readOptionalJSON(path, &settings); err != nil || settings == nil {
		return err
	}
	// A file either names its mode or has a flag for each.
	var modes []string
	for name, value := range settings {
		if name == "pooling_mode" {
			modes = append(modes, strings.Trim(string(value), `"`))
		} else if mode, ok := strings.CutPrefix(name, "pooling_mode_"); ok && string(value) == "true" {
			modes = append(modes, mode)
		}
	}
	switch strings.Join(modes, " ") {
	case "mean", "mean_tokens":
	case "cls", "cls_token":
		c.poolFirst = true
	default:
		return unsupported(path, "the pooling is neither mean nor CLS")
	}
	return nil
}

// checkModules refuses a model with layers after its pooling, which would
// otherwise be left out unnoticed.
func checkModules(dir string) error {
	path := filepath.Join(dir, "modules.json")
	var modules []struct{ Type string }
	if err := readOptionalJSON(path, &modules); err != nil {
		return err
	}
	for _, m := range modules {
		switch name := m.Type[strings.LastIndex(m.Type, ".")+1:]; name {
		case "Transformer", "Pooling", "Normalize":
		default:
			return unsupported(path, "the model has a %s module", name)
		}
	}
	return nil
}

func readJSON(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return unreadable(err)
	}
	if err := json.Unmarshal(withoutBOM(data), v); err != nil {
		return damaged(path, "%w", err)
	}
	return nil
}

func readOptionalJSON(path string, v any) error {
	if err := readJSON(path, v); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// unreadable adds the remedy to an error from opening a file, which names it.
func unreadable(err error) error {
	return fmt.Errorf("%w; a model's folder needs a readable config.json, model.safetensors and vocab.txt", err)
}

// withoutBOM drops the mark that Windows editors put before UTF-8.
func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }
