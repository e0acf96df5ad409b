package learner

import (
	"context"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/turnout/turnout/internal/encoder"
	"github.com/turnout/turnout/internal/encoder/vec"
	"github.com/turnout/turnout/internal/hub"
)

const (
	// rememberedTexts is how many embeddings stay in memory, at about 900 bytes each.
	rememberedTexts = 50_000
	// embedBatch is how many texts are embedded between reports of progress.
	embedBatch = 1024
)

// A Reader is a sentence encoder that remembers what it has embedded.
type Reader struct {
	name       string
	encoder    *encoder.Encoder
	common     []float32 // what all its embeddings share, if that is much
	remembered *lru.Cache[uint64, embedding]
}

// OpenReader opens the encoder with the given name or in the given folder,
// which it first downloads if need be. An empty name means the default.
func OpenReader(ctx context.Context, model string, opts hub.Options) (*Reader, error) {
	dir, name, err := locate(ctx, model, opts)
	if err != nil {
		return nil, err
	}
	r := &Reader{name: name}
	if r.remembered, err = lru.New[uint64, embedding](rememberedTexts); err != nil {
		return nil, err
	}
	if r.encoder, err = encoder.Open(dir, opts.CacheDir); err != nil {
		return nil, err
	}
	if name != hub.Default.Name { // which is known to need no centring
		if err := r.centre(ctx); err != nil {
			_ = r.encoder.Close()
			return nil, err
		}
	}
	return r, nil
}

// Name returns a name for the encoder that changes when its files do.
func (r *Reader) Name() string { return r.name }

// Close releases the encoder.
func (r *Reader) Close() error { return r.encoder.Close() }

// locate returns the folder of the given encoder, and its [Reader.Name].
func locate(ctx context.Context, model string, opts hub.Options) (dir, name string, err error) {
	if m, ok := hub.Lookup(model); ok {
		dir, err = hub.Fetch(ctx, m, opts)
		return dir, m.Name, err
	}
	if info, err := os.Stat(model); err != nil || !info.IsDir() {
		return "", "", fmt.Errorf("the model %q is neither a folder nor one of %s", model, strings.Join(hub.Names(), ", "))
	}
	sum := crc32.New(castagnoli)
	for _, f := range hub.Default.Files {
		// Some of the files are optional, and the encoder reports any fault in the rest.
		if file, err := os.Open(filepath.Join(model, f.Path)); err == nil {
			_, _ = io.Copy(sum, file)
			file.Close()
		}
	}
	dir, err = filepath.Abs(model)
	return model, fmt.Sprintf("%s@%08x", filepath.Base(dir), sum.Sum32()), err
}

// unrelated are texts that have nothing to do with one another.
var unrelated = []string{
	"How long do I boil an egg?", "my bicycle has a flat tyre", "Who wrote this symphony?", "the river froze overnight",
	"I would like to learn chess", "volcano", "Please water the plants.", "a purple carpet", "Why do owls hunt at night?",
	"we won the election", "Can you solve this equation?", "ancient pottery", "She plays tennis on Mondays.", "knitting",
	"Is Mars visible tonight?", "it smells of fresh paint",
}

// maxCommon is the squared length up to which the mean embedding of unrelated
// texts is left alone. The MiniLM models are below it, and e5 is above.
const maxCommon = 0.3

// centre prepares for an encoder that finds even unrelated texts alike, and
// with which every message would otherwise seem to fit.
func (r *Reader) centre(ctx context.Context) error {
	vectors, err := r.encoder.Embed(ctx, unrelated)
	if err != nil {
		return err
	}
	mean := make([]float32, r.encoder.Dim())
	for _, v := range vectors {
		vec.Axpy(1/float32(len(vectors)), v, mean)
	}
	if vec.Dot(mean, mean) > maxCommon {
		r.common = mean
	}
	return nil
}

func textKey(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// recall returns the embeddings of the texts that are remembered, and nil for the others.
func (r *Reader) recall(keys []uint64) []embedding {
	embeddings := make([]embedding, len(keys))
	for i, key := range keys {
		embeddings[i], _ = r.remembered.Get(key)
	}
	return embeddings
}

// fill embeds each text whose embedding is nil, and reports its progress.
func (r *Reader) fill(ctx context.Context, texts []string, embeddings []embedding, progress io.Writer) error {
	var missing []int
	for i, e := range embeddings {
		if e == nil {
			missing = append(missing, i)
		}
	}
	if len(missing) <= embedBatch {
		progress = nil
	}
	bar := hub.Progress(progress, fmt.Sprintf("Learning from %d new examples.", len(missing)), int64(len(missing)))
	defer func() { _ = bar.Finish() }()

	for indices := range slices.Chunk(missing, embedBatch) {
		batch := make([]string, len(indices))
		for j, i := range indices {
			batch[j] = texts[i]
		}
		vectors, err := r.encoder.EmbedWithPhrasing(ctx, batch)
		if err != nil {
			return err
		}
		for j, i := range indices {
			if r.common != nil {
				vec.Axpy(-1, r.common, vectors[j][:len(r.common)])
			}
			embeddings[i] = newEmbedding(vectors[j])
			r.remembered.Add(textKey(texts[i]), embeddings[i])
		}
		_ = bar.Add(len(indices))
	}
	return nil
}

func (r *Reader) embed(ctx context.Context, text string) (embedding, error) {
	embeddings := r.recall([]uint64{textKey(text)})
	err := r.fill(ctx, []string{text}, embeddings, nil)
	return embeddings[0], err
}

// Meaning returns the direction of text's meaning, at length 1.
func (r *Reader) Meaning(ctx context.Context, text string) ([]float32, error) {
	e, err := r.embed(ctx, text)
	if err != nil {
		return nil, err
	}
	return e.meaning().unit(), nil
}
