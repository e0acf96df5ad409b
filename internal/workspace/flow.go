package workspace

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/yamlfile"
)

// Loaded is a flow that runs, and the revision of the file that it came from.
type Loaded struct {
	Flow     *flow.Flow
	Revision string
}

// A version is one content of a flow's file, parsed.
type version struct {
	*file
	problem error   // why it does not load
	loaded  *Loaded // from the last version that did, if any has
}

// A FlowFile is a flow as an editor needs it, whether or not it loads.
type FlowFile struct {
	Name     string `json:"name"`
	File     string `json:"file"`
	Revision string `json:"revision"`
	Text     string `json:"text"`
	// Definition is nil, and Error set, if the text does not load.
	Definition  *flow.Definition  `json:"definition"`
	Digest      string            `json:"digest"`
	Error       *Mistake          `json:"error,omitempty"`
	Diagnostics []flow.Diagnostic `json:"diagnostics"`
}

// A Mistake says why a file does not load.
type Mistake struct {
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`
	State   string `json:"state,omitempty"`
}

// A FlowSummary is a flow in a list.
type FlowSummary struct {
	Template
	// Problems counts the diagnostics, and one more for cases that do not load.
	Problems int `json:"problems"`
	// Error is set if the file does not load; the rest is then of the last version that did.
	Error      string    `json:"error,omitempty"`
	ModifiedAt time.Time `json:"modified_at"`
}

// Flow returns the flow called name or, while its file has a mistake, the last
// version that loaded. It is cheap enough to call on every request.
func (f *Folder) Flow(name string) (*Loaded, error) {
	v, err := f.version(name)
	if err != nil {
		return nil, err
	}
	if v.loaded == nil {
		return nil, fault.Invalid(v.problem)
	}
	return v.loaded, nil
}

// File returns a flow's file as it is now.
func (f *Folder) File(name string) (FlowFile, error) {
	v, err := f.version(name)
	if err != nil {
		return FlowFile{}, err
	}
	out := FlowFile{Name: name, File: v.name, Revision: v.revision, Text: string(v.text), Error: mistake(v.problem), Diagnostics: []flow.Diagnostic{}}
	if v.problem == nil {
		out.Definition, out.Digest = new(v.loaded.Flow.Definition()), v.loaded.Flow.Digest()
		out.Diagnostics = append(out.Diagnostics, v.loaded.Flow.Check()...)
	}
	return out, nil
}

// List returns the flows in order of name, with those that do not load.
func (f *Folder) List() ([]FlowSummary, error) {
	names, err := f.names()
	if err != nil {
		return nil, err
	}
	list := []FlowSummary{}
	for _, name := range names {
		set, err := f.caseSet(name)
		if err != nil {
			continue // some other kind of file
		}
		v := set.flow
		item := FlowSummary{Template: Template{Name: name, Title: name}, ModifiedAt: v.info.ModTime()}
		if v.loaded != nil {
			item.Template, item.Problems = describe(name, v.loaded.Flow, set.cases), len(v.loaded.Flow.Check())
		}
		if v.problem != nil {
			item.Error = v.problem.Error()
		} else if set.problem != nil {
			item.Problems++
		}
		list = append(list, item)
	}
	return list, nil
}

// version returns the flow's file as it is now.
func (f *Folder) version(name string) (*version, error) {
	e, err := f.entry(name)
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, ext := range flowExtensions {
		now := f.refresh(e, name+ext)
		if now == nil || now.foreign {
			continue
		}
		if v := parseVersion(now, e.flow); v != nil {
			e.flow = v
			return v, nil
		}
		now.foreign = true
	}
	return nil, noSuchFlow(name)
}

// parseVersion returns the version that follows last, or nil if the file is not
// meant as a flow. One that has been a flow stays one, whatever it now holds.
func parseVersion(now *file, last *version) *version {
	last = cmp.Or(last, &version{file: &file{content: &content{}}})
	switch {
	case now == last.file:
		return last
	case now.content == last.content:
		return &version{now, last.problem, last.loaded}
	}
	var parsed *flow.Flow
	err := now.err
	if err == nil {
		parsed, err = flow.Parse(now.name, now.text)
	}
	switch {
	case err == nil:
		return &version{file: now, loaded: &Loaded{parsed, now.revision}}
	case now.name == last.name || !isSuiteFile(now.name) && meantAsFlow(now.content):
		return &version{now, err, last.loaded}
	}
	return nil
}

// statesKey finds the key that every flow has, in text that does not parse.
var statesKey = lazy.Compile(`(?m)^states\s*:|"states"\s*:\s*\{|\$schema.*flow\.schema\.json`)

// meantAsFlow tells a flow with a mistake from a file of another kind.
func meantAsFlow(c *content) bool {
	keys, err := yamlfile.TopKeys(c.name, c.text)
	if err != nil {
		return statesKey.MatchString(string(c.data))
	}
	return slices.ContainsFunc(keys, func(key string) bool { return key == "states" || key == "initial" || key == "stay" })
}

func mistake(err error) *Mistake {
	if err == nil {
		return nil
	}
	m := &Mistake{Message: err.Error()}
	if inFile, ok := errors.AsType[*yamlfile.Error](err); ok {
		m.Line = inFile.Line
	}
	if inState, ok := errors.AsType[*flow.StateError](err); ok {
		m.State = inState.State
	}
	return m
}
