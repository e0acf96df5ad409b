// Package replay keeps what models said in a file, and plays it back.
//
//	recording, err := replay.Record("support.jsonl")
//	if err != nil {
//		return err
//	}
//	defer recording.Close()
//	decider := recording.Decider(replay.Source{Provider: "jev", Model: "jev-latest"}, jev)
//
// That decider asks jev only the questions that the file lacks. With [Load] in
// place of [Record] no model is needed, and such a question fails with
// [ErrNotRecorded]. [Recording.Writer] does the same for generated text.
package replay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// ErrNotRecorded marks a question or a prompt that a recording cannot answer.
var ErrNotRecorded = errors.New("not recorded")

// A Source is the setting under which a model was asked. One file can hold
// several sources, and never serves one's answers as another's.
type Source struct {
	Provider string `json:"provider"`
	// Model is what was asked for, which may be an alias.
	Model string `json:"model,omitempty"`
	// Host is set where the provider was not at its own address.
	Host string `json:"host,omitempty"`
}

func (s Source) String() string { return strings.TrimSpace(s.Provider + " " + s.Model) }

// A Setup is the sources of a run, so that a replay need not be told them.
type Setup struct {
	// Deciders are in the order in which they were asked.
	Deciders []Source `json:"deciders,omitempty"`
	Writer   Source   `json:"writer,omitzero"`
}

// A Recording is a file of answers and drafts. It is safe for concurrent use.
type Recording struct {
	path     string
	writable bool

	mu sync.Mutex
	contents
	chain   []Source                   // of this run; the setup's once it has answered
	pending map[claimKey]chan struct{} // what some caller is paying for; closed when it is done
}

// Load opens a recording to play it back. It never changes the file.
func Load(path string) (*Recording, error) {
	r := &Recording{path: path, contents: newContents()}
	if err := r.read(path); err != nil {
		return nil, err
	}
	return r, nil
}

// Record opens a recording to add to it, and creates it if need be. Each answer
// is in the file before it is returned, so a run that dies loses none.
func Record(path string) (*Recording, error) {
	r := &Recording{path: path, writable: true, contents: newContents(), pending: map[claimKey]chan struct{}{}}
	if err := r.create(); err != nil {
		return nil, fmt.Errorf("cannot record to %s: %w; name a file that can be written", path, err)
	}
	if err := r.tidy(); err != nil {
		return nil, err
	}
	return r, nil
}

// Close puts the file in its stable order.
func (r *Recording) Close() error {
	if !r.writable {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tidy()
}

// Setup returns the sources of the latest run that was recorded.
func (r *Recording) Setup() Setup {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Setup{Deciders: slices.Clone(r.setup.Deciders), Writer: r.setup.Writer}
}

// Sources returns every source that has answered a question, the latest run's first.
func (r *Recording) Sources() []Source {
	r.mu.Lock()
	defer r.mu.Unlock()
	sources := slices.Clone(r.setup.Deciders)
	for _, key := range slices.Sorted(maps.Keys(r.scenes)) {
		if source := r.scenes[key].Source; !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

// A claimKey is a scene and a question about it, or else a prompt.
type claimKey struct{ scene, question, prompt string }

// claim makes the caller, who holds the lock, the one to pay for key. If someone
// else already is, it returns a channel that closes when they are done.
func (r *Recording) claim(key claimKey) (other <-chan struct{}) {
	if !r.writable {
		return nil // nobody pays, so nobody waits
	}
	if done, ok := r.pending[key]; ok {
		return done
	}
	r.pending[key] = make(chan struct{})
	return nil
}

// release ends claims. Those who waited look again, and if the call failed one
// of them makes it anew, so that nobody inherits another's cancellation.
func (r *Recording) release(keys ...claimKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range keys {
		close(r.pending[key])
		delete(r.pending, key)
	}
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Recording) notRecorded(what string) error {
	return fmt.Errorf("%s is %w in %s, so it is new or has changed; run again with --record %[3]s in place of --replay",
		what, ErrNotRecorded, r.path)
}
