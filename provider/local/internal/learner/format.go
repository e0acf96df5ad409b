package learner

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"unsafe"
)

// A lesson's file is this header, then each of its slices as a length and raw
// memory padded to a whole word, then a checksum. Numbers are in this machine's
// byte order, so a file from another kind of machine fails its checksum.
const (
	lessonHeader = "turnout lesson1\n"
	wordSize     = 8
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A column gives access to a slice of numbers as bytes, without copying.
type column struct {
	bytes []byte
	set   func([]byte)
}

func columnOf[T int8 | uint16 | uint32 | uint64 | float32](s *[]T) column {
	size := int(unsafe.Sizeof(T(0)))
	return column{
		bytes: unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s))), len(*s)*size),
		set: func(b []byte) {
			if len(b) >= size {
				*s = unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/size)
			}
		},
	}
}

func (l *Lesson) columns() []column {
	return []column{
		columnOf(&l.firstText), columnOf(&l.textWeights), columnOf(&l.described), columnOf(&l.breadths),
		columnOf(&l.textKeys), columnOf(&l.embeddings), columnOf(&l.usual), columnOf(&l.planes), columnOf(&l.centroids),
		columnOf(&l.features), columnOf(&l.rarity),
		columnOf(&l.firstWeight), columnOf(&l.owners), columnOf(&l.wordWeights),
	}
}

// size returns the bytes that l takes in memory.
func (l *Lesson) size() int {
	var size int
	for _, c := range l.columns() {
		size += len(c.bytes)
	}
	return size
}

func padding(size int) int { return -size & (wordSize - 1) }

func (l *Lesson) encode() []byte {
	data := []byte(lessonHeader)
	for _, c := range l.columns() {
		data = binary.NativeEndian.AppendUint64(data, uint64(len(c.bytes)))
		data = append(data, c.bytes...)
		data = append(data, make([]byte, padding(len(c.bytes)))...)
	}
	return binary.NativeEndian.AppendUint32(data, crc32.Checksum(data, castagnoli))
}

// decodeLesson returns a lesson that shares data's memory, or nil if data is damaged.
func decodeLesson(data []byte) *Lesson {
	end := len(data) - crc32.Size
	if end < len(lessonHeader) || !bytes.HasPrefix(data, []byte(lessonHeader)) ||
		binary.NativeEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], castagnoli) {
		return nil
	}
	l := &Lesson{}
	at := len(lessonHeader)
	for _, c := range l.columns() {
		if end-at < wordSize {
			return nil
		}
		size := binary.NativeEndian.Uint64(data[at:])
		if at += wordSize; size > uint64(end-at) {
			return nil
		}
		c.set(data[at : at+int(size)])
		at += int(size) + padding(int(size))
	}
	return l
}
