package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/encoder"
)

const (
	// minCosine is how close an embedding must come to ONNX Runtime fp32's.
	minCosine = 0.99
	// vectorSample is how many texts of a kind are embedded by both sides.
	vectorSample = 200
)

func (b *bench) compareTokens() error {
	dir, err := os.MkdirTemp("", "cased")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	cased, err := b.openCased(dir)
	if err != nil {
		return err
	}
	defer cased.Close()

	var failures []error
	for _, set := range []struct {
		name  string
		texts []string
	}{{"messages", b.messages}, {"characters", everyCharacter()}, {"random strings", randomStrings()}} {
		for _, side := range []struct {
			name string
			*encoder.Encoder
		}{{"uncased", b.ours}, {"cased", cased}} {
			want, err := b.theirs.ask(request{Op: "tokens", Texts: set.texts, Cased: side.Encoder == cased})
			if err != nil {
				return err
			}
			wrong := 0
			for i, text := range set.texts {
				if got := side.Tokens(text); !slices.Equal(got, want.Tokens[i]) {
					if wrong++; wrong <= 3 {
						failures = append(failures, fmt.Errorf("%s ids of %+q are %v, not %v", side.name, text, got, want.Tokens[i]))
					}
				}
			}
			fmt.Printf("Token ids, %s: %d of %d %s differ\n", side.name, wrong, len(set.texts), set.name)
		}
	}
	return errors.Join(failures...)
}

// openCased copies the model into dir and gives it a cased vocabulary, which
// leaves it good for nothing but its tokens.
func (b *bench) openCased(dir string) (*encoder.Encoder, error) {
	r, err := b.theirs.ask(request{Op: "casedVocabulary"})
	if err != nil {
		return nil, err
	}
	vocabulary, err := os.ReadFile(r.Path)
	if err != nil {
		return nil, err
	}
	const missing = 30522 - 28996 // the sizes of BERT's two vocabularies
	vocabulary = append(vocabulary, strings.Repeat("[unused]\n", missing)...)
	err = errors.Join(
		os.CopyFS(dir, os.DirFS(b.dir)),
		os.WriteFile(filepath.Join(dir, "vocab.txt"), vocabulary, 0o600),
		os.WriteFile(filepath.Join(dir, "tokenizer_config.json"), []byte(`{"do_lower_case": false}`), 0o600),
	)
	if err != nil {
		return nil, err
	}
	return encoder.Open(dir, dir)
}

func (b *bench) compareVectors(ctx context.Context) error {
	texts := slices.Concat(b.messages[:vectorSample], randomStrings()[:vectorSample])
	want, err := b.theirs.ask(request{Op: "embed", Texts: texts, Batch: 8})
	if err != nil {
		return err
	}
	got, err := b.ours.Embed(ctx, texts)
	if err != nil {
		return err
	}
	mean, lowest := cosines(got, want.Vectors)
	fmt.Printf("Embeddings: of %d cosines, the mean is %.4f and the lowest %.4f\n", len(texts), mean, lowest)
	if lowest >= minCosine {
		return nil
	}
	return fmt.Errorf("an embedding's cosine with ONNX Runtime's is under %v", minCosine)
}
