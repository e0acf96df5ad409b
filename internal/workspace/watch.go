package workspace

import "time"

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

// A Watcher looks at a folder until it is closed.
type Watcher struct{ stop, stopped chan struct{} }

// Watch announces each change from now on to a flow or its cases, by whomever.
func (f *Folder) Watch(announce func(Change)) *Watcher { return f.watch(f.revisions, announce) }

// WatchSuites does the same for browser suites, each under its file's name.
func (f *Folder) WatchSuites(announce func(Change)) *Watcher {
	return f.watch(f.suiteRevisions, announce)
}

func (f *Folder) watch(look func() (map[string]Change, error), announce func(Change)) *Watcher {
	w := &Watcher{make(chan struct{}), make(chan struct{})}
	known, _ := look() // what cannot be listed now is announced once it can
	go func() {
		defer close(w.stopped)
		for ticks := time.Tick(watchInterval); ; {
			select {
			case <-w.stop:
				return
			case <-ticks:
			}
			if now, err := look(); err == nil {
				f.compare(known, now, announce)
			}
		}
	}()
	return w
}

// Close returns after the last announcement.
func (w *Watcher) Close() error {
	close(w.stop)
	<-w.stopped
	return nil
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
