// Package qa is being written.
package qa

import ("context"; "errors")

var errSoon = errors.New("not written yet")

// Load reads a suite: YAML, JSON, or JevOnly's JSON Lines.
func Load(path string) (*Suite, error) { return nil, errSoon }

// Parse is [Load] for a file's text.
func Parse(path string, text []byte) (*Suite, error) { return nil, errSoon }

// Append returns text, that of a YAML or JSON suite called path, with one more
// case, and its comments kept. Empty text starts a suite.
func Append(path string, text []byte, c Case) ([]byte, error) { return nil, errSoon }

// RecordingsDir returns the folder of a suite's recordings: shop.qa.recordings for shop.qa.yaml.
func RecordingsDir(suitePath string) string { return "" }

// A Selection picks some of a suite's cases.
type Selection struct {
	// Tags keeps the cases with any of them, and Name those whose name contains it.
	Tags []string
	Name string
	// Shard counts from 1 to Shards. Without Shards, all is one.
	Shard, Shards int
}

// Select returns the suite with only the selected cases.
func (s *Suite) Select(sel Selection) (*Suite, error) { return nil, errSoon }

// Run plays a suite. An error means bad options or a missing variable, or that
// ctx ended; the report then holds what was done.
func Run(ctx context.Context, b Browser, s *Suite, opts Options) (*Report, error) { return nil, errSoon }
