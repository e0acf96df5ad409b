// Package encoder turns texts into sentence embeddings with a BERT model that
// it runs itself, straight from a Hugging Face folder.
//
//	e, err := encoder.Open(dir, "")
//	…
//	defer e.Close()
//	vectors, err := e.Embed(ctx, []string{"I want my money back"})
//
// A text's embedding is the same to the last bit whichever texts it is
// embedded with, and however many cores do the work.
package encoder

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// textsPerCore is how many texts of one call may wait for each core. It bounds
// the memory of a large call, and how long a small one waits behind it.
const textsPerCore = 64

// An Encoder embeds texts. It is safe for concurrent use.
type Encoder struct {
	tokenizer *tokenizer
	model     *model
	crew      *crew
}

// Open loads the BERT-family sentence-transformers model in dir, which holds
// config.json, model.safetensors and vocab.txt. It also obeys
// tokenizer_config.json, sentence_bert_config.json and 1_Pooling/config.json
// if they are there. It writes nothing in dir.
//
// The weights are mapped into memory, not read. The first call for a model
// rounds most of them to 8 bits, and keeps that copy under cacheDir if it can.
// An empty cacheDir stands for Turnout's usual cache.
func Open(dir, cacheDir string) (*Encoder, error) {
	cfg, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	var e Encoder
	var loading errgroup.Group
	loading.Go(func() (err error) {
		e.tokenizer, err = readTokenizer(filepath.Join(dir, "vocab.txt"), cfg)
		return err
	})
	if e.model, err = openModel(filepath.Join(dir, "model.safetensors"), cfg); err != nil {
		_ = loading.Wait() // One error is enough.
		return nil, err
	}
	cache := newCache(cacheDir, e.model)
	cached := cache.load()
	if err = loading.Wait(); err == nil && !cached {
		var memory []byte
		if memory, err = e.model.quantize(e.tokenizer); err == nil {
			cache.save(memory)
		}
	}
	if err != nil {
		_ = e.model.close()
		return nil, err
	}
	e.crew = newCrew(e.model, runtime.GOMAXPROCS(0))
	return &e, nil
}

// Dim returns the length of an embedding.
func (e *Encoder) Dim() int { return e.model.Hidden }

// Tokens returns the ids of the tokens that the model reads for text, from
// [CLS] to [SEP].
func (e *Encoder) Tokens(text string) []int32 { return e.tokenizer.encode(text) }

// Unknown returns the id of [UNK], the token for a word that the vocabulary
// cannot spell.
func (e *Encoder) Unknown() int32 { return e.tokenizer.unknown }

// Embed returns a vector of length 1 for each text. A text that is longer than
// the model reads loses its end. Texts from concurrent calls share batches.
func (e *Encoder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return e.embed(ctx, texts, e.Dim())
}

// EmbedWithPhrasing is Embed with each vector followed by a second, at no more
// cost. That is pooled two thirds of the way through the model, where texts still
// differ in how they are put, and not only in what they are about.
func (e *Encoder) EmbedWithPhrasing(ctx context.Context, texts []string) ([][]float32, error) {
	return e.embed(ctx, texts, 2*e.Dim())
}

func (e *Encoder) embed(ctx context.Context, texts []string, width int) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	for window := range slices.Chunk(texts, textsPerCore*e.crew.size()) {
		jobs := make([]job, len(window))
		for i, text := range window {
			jobs[i] = job{tokens: e.Tokens(text), vector: make([]float32, width)}
			vectors = append(vectors, jobs[i].vector)
		}
		if err := e.crew.do(ctx, jobs); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

// Close finishes the work in hand and releases the weights. Later calls of
// [Encoder.Embed] fail.
func (e *Encoder) Close() error {
	if !e.crew.dismiss() {
		return nil
	}
	return e.model.close()
}

// damaged reports a file of the model that is not what it should be.
func damaged(path, format string, args ...any) error {
	return fmt.Errorf("%s: %w; download the model again", path, fmt.Errorf(format, args...))
}

// unsupported reports a sound model of a kind that this package cannot run.
func unsupported(path, format string, args ...any) error {
	return fmt.Errorf("%s: %w; use a float32 BERT model such as sentence-transformers/all-MiniLM-L6-v2",
		path, fmt.Errorf(format, args...))
}
