package learner

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/cachedir"
)

// The lessons on disk are held to both limits, the least recently used going first.
const (
	diskLessons = 2000
	diskBytes   = 512 << 20
)

// recallBytes is how much of the latest lessons is searched for embeddings.
const recallBytes = 128 << 20

// disk keeps one model's lessons between processes. It never fails: a lesson
// that cannot be read or written is learnt again.
type disk struct {
	dir    string // empty if the user has no cache
	prefix string // of this model's files
}

func openDisk(cacheDir, model string) disk {
	dir, err := cachedir.Find(cacheDir)
	if err != nil {
		return disk{}
	}
	return disk{filepath.Join(dir, "lessons"), fmt.Sprintf("%016x-", textKey(model))}
}

func (d disk) path(key string) string { return filepath.Join(d.dir, d.prefix+key) }

// load returns the lesson with the given key, or nil.
func (d disk) load(key string) *Lesson {
	if d.dir == "" {
		return nil
	}
	l := readLesson(d.path(key))
	if l != nil {
		_ = os.Chtimes(d.path(key), time.Time{}, time.Now())
	}
	return l
}

func readLesson(path string) *Lesson {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	return decodeLesson(data)
}

func (d disk) save(key string, l *Lesson) {
	if d.dir == "" {
		return
	}
	_ = cachedir.WriteFile(d.path(key), func(w io.Writer) error {
		_, err := w.Write(l.encode())
		return err
	})
	cachedir.Trim(d.dir, diskLessons, diskBytes)
}

// recall fills in nil embeddings from recent lessons that have the same texts,
// so that editing a flow embeds only what is new.
func (d disk) recall(keys []uint64, embeddings []embedding) {
	wanted := map[uint64][]int{}
	for i, key := range keys {
		if embeddings[i] == nil {
			wanted[key] = append(wanted[key], i)
		}
	}
	budget := int64(recallBytes)
	for _, file := range cachedir.NewestFirst(d.dir) {
		if len(wanted) == 0 || budget <= 0 {
			return
		}
		if !strings.HasPrefix(file.Name(), d.prefix) {
			continue
		}
		budget -= file.Size()
		l := readLesson(filepath.Join(d.dir, file.Name()))
		if l == nil {
			continue
		}
		for t, key := range l.textKeys {
			for _, i := range wanted[key] {
				embeddings[i] = slices.Clone(l.embedding(t))
			}
			delete(wanted, key)
		}
	}
}
