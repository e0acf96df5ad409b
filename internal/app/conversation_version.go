package app

import (
	"context"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
)

// cachedVersions is more than are in use at once on a busy server. A large flow
// takes a few megabytes, and one that was dropped is compiled again when needed.
const cachedVersions = 64

// flowVersions finds the flow that a conversation runs on.
type flowVersions struct {
	db     *store.DB
	folder *workspace.Folder

	encoded  *lru.Cache[*flow.Flow, store.FlowVersion]
	compiled *lru.Cache[string, *flow.Flow] // by digest
	loading  singleflight.Group
}

func newFlowVersions(db *store.DB, folder *workspace.Folder) *flowVersions {
	v := &flowVersions{db: db, folder: folder}
	v.encoded, _ = lru.New[*flow.Flow, store.FlowVersion](cachedVersions) // fails only for a size below 1
	v.compiled, _ = lru.New[string, *flow.Flow](cachedVersions)
	return v
}

// latest returns a flow as it is now in the folder.
func (v *flowVersions) latest(name string) (*flow.Flow, store.FlowVersion, error) {
	loaded, err := v.folder.Flow(name)
	if err != nil {
		return nil, store.FlowVersion{}, err
	}
	version, ok := v.encoded.Get(loaded.Flow)
	if !ok {
		if version, err = store.NewFlowVersion(loaded.Flow); err != nil {
			return nil, version, err
		}
		v.encoded.Add(loaded.Flow, version)
		v.compiled.Add(version.Digest, loaded.Flow)
	}
	return loaded.Flow, version, nil
}

// pinned returns a stored version of a flow.
func (v *flowVersions) pinned(ctx context.Context, digest string) (*flow.Flow, error) {
	if f, ok := v.compiled.Get(digest); ok {
		return f, nil
	}
	f, err, _ := v.loading.Do(digest, func() (any, error) {
		def, err := v.db.Definition(context.WithoutCancel(ctx), digest) // others may be waiting for it
		if err != nil {
			return nil, err
		}
		f, err := flow.New(def)
		if err != nil {
			return nil, fmt.Errorf("compiling version %s of the flow: %w", digest, err)
		}
		v.compiled.Add(digest, f)
		return f, nil
	})
	if err != nil {
		return nil, err
	}
	return f.(*flow.Flow), nil
}
