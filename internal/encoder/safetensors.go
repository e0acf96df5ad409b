package encoder

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"time"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// A tensorFile is a safetensors file mapped into memory: the length of a JSON
// header in 8 bytes, that header, and the tensors' little-endian numbers.
type tensorFile struct {
	path     string
	modified time.Time
	mapping  mmap.MMap
	header   map[string]tensorEntry
	body     []byte
	err      error // the first failure of floats
}

type tensorEntry struct {
	Type    string    `json:"dtype"`
	Shape   []int     `json:"shape"`
	Offsets [2]uint64 `json:"data_offsets"`
}

const (
	headerLengthSize = 8
	floatSize        = 4
)

func openTensors(path string) (*tensorFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(err)
	}
	if info.IsDir() || info.Size() < headerLengthSize {
		return nil, damaged(path, "this is not a safetensors file")
	}
	f := &tensorFile{path: path, modified: info.ModTime()}
	if f.mapping, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, unreadable(&os.PathError{Op: "map", Path: path, Err: err})
	}
	if err := f.readHeader(); err != nil {
		_ = f.close()
		return nil, err
	}
	return f, nil
}

func (f *tensorFile) readHeader() error {
	length, rest := binary.LittleEndian.Uint64(f.mapping), f.mapping[headerLengthSize:]
	if length > uint64(len(rest)) {
		return damaged(f.path, "this is not a safetensors file, or only the start of one")
	}
	if err := json.Unmarshal(rest[:length], &f.header); err != nil {
		return damaged(f.path, "the header is corrupt (%w)", err)
	}
	f.body = rest[length:]
	for _, entry := range f.header {
		if entry.Offsets[1] > uint64(len(f.body)) {
			return damaged(f.path, "the file is cut short at %d bytes", len(f.mapping))
		}
	}
	return nil
}

// floats returns the named tensor, which is valid until close. If the file
// holds no float32 tensor of that name and shape, it sets f.err; from then on
// it returns nil.
func (f *tensorFile) floats(name string, shape ...int) []float32 {
	entry, ok := f.header[name]
	switch {
	case f.err != nil:
	case !ok:
		f.err = unsupported(f.path, "there is no tensor %s", name)
	case entry.Type != "F32":
		f.err = unsupported(f.path, "tensor %s holds %s numbers", name, entry.Type)
	case !slices.Equal(entry.Shape, shape):
		f.err = damaged(f.path, "tensor %s has shape %v where config.json calls for %v", name, entry.Shape, shape)
	case !entry.fillsShape():
		f.err = damaged(f.path, "tensor %s has the wrong length for its shape", name)
	}
	if f.err != nil {
		return nil
	}
	raw := f.body[entry.Offsets[0]:entry.Offsets[1]]
	if uintptr(unsafe.Pointer(&raw[0]))%floatSize != 0 {
		raw = slices.Clone(raw) // Not every writer pads its header.
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(&raw[0])), len(raw)/floatSize)
}

// fillsShape reports whether the entry's bytes are exactly the floats of its
// shape. It divides, because a corrupt shape's product may overflow.
func (e tensorEntry) fillsShape() bool {
	size := e.Offsets[1] - min(e.Offsets[0], e.Offsets[1])
	for _, n := range e.Shape {
		if size%uint64(n) != 0 {
			return false
		}
		size /= uint64(n)
	}
	return size == floatSize
}

func (f *tensorFile) close() error { return f.mapping.Unmap() }
