package workspace

import (
	"errors"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
)

// An Edit is a flow's next version, as either a definition or a whole text.
type Edit struct {
	// Revision is that of the file on which the edit builds.
	Revision   string           `json:"revision"`
	Definition *flow.Definition `json:"definition,omitempty"`
	Text       *string          `json:"text,omitempty"`
}

// Save applies an edit, unless the file has changed or the result would not load.
func (f *Folder) Save(name string, edit Edit) (FlowFile, error) {
	if (edit.Definition == nil) == (edit.Text == nil) {
		return FlowFile{}, fault.Invalid(errors.New(`give either "definition" or "text"`))
	}
	return f.editFlow(name, func(v *version) ([]byte, error) {
		switch {
		case edit.Revision != v.revision:
			return nil, stale(v.name)
		case edit.Definition != nil:
			return v.stating(*edit.Definition)
		}
		text := []byte(withLineEndsOf(v.text, *edit.Text))
		_, err := flow.Parse(v.name, text)
		return text, fault.Invalid(err)
	})
}

// AddExample adds a message to a state's examples or, for no state, to the
// flow's examples of staying.
func (f *Folder) AddExample(name, state, text string) (FlowFile, error) {
	if err := flow.CheckMessage(text); err != nil {
		return FlowFile{}, fault.Invalid(err)
	}
	text = strings.TrimSpace(text)
	return f.editFlow(name, func(v *version) ([]byte, error) {
		if v.problem != nil {
			return nil, fault.Invalid(v.problem)
		}
		def := v.loaded.Flow.Definition()
		examples := &def.Stay.Examples
		if state != "" {
			if err := v.loaded.Flow.CheckState(state); err != nil {
				return nil, fault.Invalid(err)
			}
			def.CloneStates()
			for s := range def.All() {
				if s.ID == state {
					examples = &s.Examples
				}
			}
		}
		if !slices.Contains(*examples, text) {
			*examples = append(slices.Clip(*examples), text)
		}
		return v.stating(def)
	})
}

// Delete removes a flow and its cases, unless the flow's file has changed.
func (f *Folder) Delete(name, revision string) error {
	f.saving.Lock()
	defer f.saving.Unlock()
	v, err := f.version(name)
	if err != nil {
		return err
	}
	if revision != v.revision {
		return stale(v.name)
	}
	if err := f.remove(v.file); err != nil {
		return err
	}
	f.entries.Delete(name)
	if _, err := f.version(name); err == nil {
		return nil // a flow of the same stem has come to light, and the cases are its too
	}
	for _, ext := range casesExtensions {
		if cases := name + casesSuffix + ext; f.exists(cases) {
			if err := f.root.Remove(cases); err != nil {
				return err
			}
		}
	}
	return nil
}

// editFlow replaces a flow's file with the text that edit makes of it.
func (f *Folder) editFlow(name string, edit func(*version) ([]byte, error)) (FlowFile, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	v, err := f.version(name)
	if err != nil {
		return FlowFile{}, err
	}
	text, err := edit(v)
	if err != nil {
		return FlowFile{}, err
	}
	if err := f.replace(v.file, text); err != nil {
		return FlowFile{}, err
	}
	return f.File(name)
}

// stating returns the file's text changed to state def, if def can run.
func (c *content) stating(def flow.Definition) ([]byte, error) {
	if _, err := flow.New(def); err != nil {
		return nil, fault.Invalid(err)
	}
	text, err := def.Update(c.name, c.text)
	return text, fault.Invalid(err)
}

// withLineEndsOf gives text back the carriage returns that a browser's text area drops.
func withLineEndsOf(old []byte, text string) string {
	if first, _, _ := strings.Cut(string(old), "\n"); !strings.HasSuffix(first, "\r") || strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(text, "\n", "\r\n")
}
