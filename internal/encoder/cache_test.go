package encoder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// visit opens a model, embeds a text and closes it again. It also reports
// whether the 8-bit copy came from the cache.
func visit(t *testing.T, dir, cacheDir string) (vector []float32, cached bool) {
	t.Helper()
	e, err := Open(dir, cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	return embed(t, e, "lost cards?")[0], e.model.cached != nil
}

func copies(t *testing.T, cacheDir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(cacheDir, "int8", "*"))
	must(t, err)
	return paths
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheSecondOpenUsesTheCache(t *testing.T) {
	dir, cacheDir := tinyModel().write(t), t.TempDir()
	first, firstCached := visit(t, dir, cacheDir)
	second, secondCached := visit(t, dir, cacheDir)
	if firstCached || !secondCached || !slices.Equal(first, second) {
		t.Errorf("cached: %v then %v; same: %v", firstCached, secondCached, slices.Equal(first, second))
	}
	if files, _ := os.ReadDir(dir); len(files) != len(tinyModel()) {
		t.Errorf("the model's folder now holds %v", files)
	}
}

func TestADamagedCopyIsMadeAgain(t *testing.T) {
	dir, cacheDir := tinyModel().write(t), t.TempDir()
	want, _ := visit(t, dir, cacheDir)
	path := copies(t, cacheDir)[0]
	sound, err := os.ReadFile(path)
	must(t, err)
	flipped := slices.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	for name, content := range map[string][]byte{
		"empty": nil, "cut short": sound[:len(sound)/2], "one bit": flipped, "zeros": make([]byte, len(sound)),
	} {
		must(t, os.WriteFile(path, content, 0o600))
		if got, cached := visit(t, dir, cacheDir); cached || !slices.Equal(got, want) {
			t.Errorf("%s: the copy was used", name)
		}
		if _, cached := visit(t, dir, cacheDir); !cached {
			t.Errorf("%s: the copy was not replaced", name)
		}
	}
}

func TestChangedWeightsGetANewCopy(t *testing.T) {
	dir, cacheDir := tinyModel().write(t), t.TempDir()
	path, then := filepath.Join(dir, weightsFile), time.Unix(1e9, 0)
	f, err := openTensors(path)
	must(t, err)
	tensor := f.header["encoder.layer.1.output.dense.weight"].Offsets
	weights, body := slices.Clone([]byte(f.mapping)), uint64(len(f.mapping)-len(f.body))
	must(t, f.close())
	must(t, os.Chtimes(path, then, then))
	visit(t, dir, cacheDir)

	for _, change := range []struct {
		at   uint64 // the byte with a weight's sign
		when time.Time
	}{{tensor[0] + floatSize - 1, then}, {tensor[1] - 1, then.Add(time.Minute)}} {
		weights[body+change.at] ^= 0x80
		must(t, os.WriteFile(path, weights, 0o600))
		must(t, os.Chtimes(path, change.when, change.when))
		want, _ := visit(t, dir, t.TempDir())
		if got, cached := visit(t, dir, cacheDir); cached || !slices.Equal(got, want) {
			t.Errorf("%+v: the old copy was used", change)
		}
	}
}

func TestAModelWorksWhereNothingCanBeCached(t *testing.T) {
	dir := tinyModel().write(t)
	want, _ := visit(t, dir, t.TempDir())
	if got, _ := visit(t, dir, filepath.Join(dir, "vocab.txt")); !slices.Equal(got, want) {
		t.Error("the embedding differs")
	}
}

func TestOldCopiesAreRemoved(t *testing.T) {
	cacheDir := t.TempDir()
	for range cachedModels + 2 {
		visit(t, tinyModel().write(t), cacheDir)
	}
	if kept := copies(t, cacheDir); len(kept) != cachedModels {
		t.Errorf("the cache holds\n%s", strings.Join(kept, "\n"))
	}
}
