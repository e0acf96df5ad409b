package workspace

import (
	"context"
	"time"
)

// watchInterval is short enough to feel live. Looking, unlike waiting for the
// system's events, also works on a network share and in a container's mount.
const watchInterval = 200 * time.Millisecond

// A Change says what a flow's files have become.
type Change struct {
	Name          string `json:"name"`
	Revision      string `json:"revision"`
	CasesRevision string `json:"cases_revision"`
	Deleted       bool   `json:"deleted"`
}

// Watch returns a function that runs until ctx ends, and announces each change
// to a flow or its cases made since Watch was called, by whomever.
func (f *Folder) Watch(announce func(Change)) func(ctx context.Context) {
	known, _ := f.revisions()
	return func(ctx context.Context) {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if now, err := f.revisions(); err == nil {
				f.compare(known, now, announce)
			}
		}
	}
}

// compare brings known up to now. A flow is gone only when missed twice, since
// some editors move a file away before they write its successor.
func (f *Folder) compare(known, now map[string]Change, announce func(Change)) {
	for name, change := range now {
		if known[name] != change {
			known[name] = change
			announce(change)
		}
	}
	for name, last := range known {
		switch _, present := now[name]; {
		case present:
		case last.Deleted:
			delete(known, name)
			f.entries.Delete(name)
			announce(last)
		default:
			known[name] = Change{Name: name, Deleted: true}
		}
	}
}

// revisions looks at every flow.
func (f *Folder) revisions() (map[string]Change, error) {
	all := map[string]Change{}
	names, err := f.names()
	for _, name := range names {
		if set, err := f.caseSet(name); err == nil {
			all[name] = Change{Name: name, Revision: set.flow.revision, CasesRevision: set.revision()}
		}
	}
	return all, err
}
