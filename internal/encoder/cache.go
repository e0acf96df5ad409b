package encoder

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/edsrzf/mmap-go"

	"github.com/turnout/turnout/internal/cachedir"
)

const (
	// cacheVersion changes with the layout of the 8-bit copy or how it is made.
	cacheVersion = 1
	// cachedModels is more models than one person uses, and stops the copies of
	// folders that are long gone from piling up.
	cachedModels = 8
)

// A cache keeps a model's 8-bit copy between processes, in a file of the copy,
// its stamp and its CRC-32. It never fails: a copy that is missing, stale or
// damaged is made again.
type cache struct {
	model *model
	path  string // empty if the user has no cache
	stamp []byte
}

func newCache(cacheDir string, m *model) cache {
	dir, err := cachedir.Find(cacheDir)
	if err != nil {
		return cache{}
	}
	source, err := filepath.Abs(m.file.path)
	if err != nil {
		return cache{}
	}
	name := sha256.Sum256([]byte(source))
	return cache{m, filepath.Join(dir, "int8", fmt.Sprintf("v%d-%x", cacheVersion, name[:16])), m.stamp()}
}

// stamp identifies the weights without reading them all. Some of every layer is
// in it, because images and archives may give different files the same time.
func (m *model) stamp() []byte {
	hash := sha256.New()
	fmt.Fprintln(hash, cacheVersion, m.architecture, len(m.file.mapping), m.file.modified.UnixNano())
	for l := range m.linears() {
		for _, part := range l.parts {
			_ = binary.Write(hash, binary.LittleEndian, slices.Concat(part.weights.Row(0), part.bias)) // A hash takes anything.
		}
	}
	return hash.Sum(nil)
}

// seal returns what follows a sound copy in its file.
func (c cache) seal(memory []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(c.stamp), crc32.ChecksumIEEE(memory))
}

// load maps the copy for the model to use, and reports whether it could.
func (c cache) load() bool {
	file, err := os.Open(c.path)
	if err != nil {
		return false
	}
	defer file.Close()
	mapping, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return false
	}
	size := c.model.quantizedSize()
	if len(mapping) < size || !bytes.Equal(mapping[size:], c.seal(mapping[:size])) {
		_ = mapping.Unmap()
		return false
	}
	c.model.cached = mapping
	c.model.use(mapping)
	return true
}

func (c cache) save(memory []byte) {
	if c.path == "" {
		return
	}
	_ = cachedir.WriteFile(c.path, func(w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(bytes.NewReader(memory), bytes.NewReader(c.seal(memory))))
		return err
	})
	cachedir.Trim(filepath.Dir(c.path), cachedModels, math.MaxInt64)
}
