package qa

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// recordingVersion is the version of the recording file format.
const recordingVersion = 1

// A recording is how a case last passed. It has the names of facts and secrets, not their values.
type recording struct {
	Version int     `json:"version"`
	Case    string  `json:"case"`
	Routes  []route `json:"legs"`
}

// A route is the way that one leg took.
type route struct {
	// Steps and Risk are the leg's words and its gate's threshold. With others, the route is not its own.
	Steps []string `json:"steps"`
	Risk  float64  `json:"risk,omitempty"`
	// Planned reports that a model chose the actions. Otherwise the steps spelled them out.
	Planned  bool      `json:"planned,omitempty"`
	Meanings []meaning `json:"meanings,omitempty"`
	Moves    []move    `json:"actions,omitempty"`
}

// A meaning is the name on a page that a model took a step's phrase for.
type meaning struct {
	Phrase string `json:"phrase"`
	Name   string `json:"name"`
	// Guess reports that it was not sure, as when it tries a link on the way to a page.
	Guess bool `json:"guess,omitempty"`
}

// A move is an action, in terms that outlast the page.
type move struct {
	Verb   agent.Verb `json:"do"`
	Value  string     `json:"value,omitempty"`
	Secret string     `json:"secret,omitempty"`
	// As is what a value that is read is called, and From where it stands.
	As   string `json:"as,omitempty"`
	From source `json:"from,omitzero" file:"inline"`
	target
	Onto *target `json:"onto,omitempty"`

	Irreversible bool `json:"irreversible,omitempty"`
	// Idle reports that it changed nothing, which is therefore no fault.
	Idle bool `json:"idle,omitempty"`
}

// take removes and returns the route of a leg, if the recording has one.
func (r *recording) take(steps []string, risk float64) *route {
	i := slices.IndexFunc(r.Routes, func(route route) bool { return slices.Equal(route.Steps, steps) && route.Risk == risk })
	if i < 0 {
		return nil
	}
	found := r.Routes[i]
	r.Routes = slices.Delete(r.Routes, i, i+1)
	return &found
}

// RecordingsDir returns the folder of a suite's recordings: shop.qa.recordings for shop.qa.yaml.
func RecordingsDir(suitePath string) string { return stem(suitePath) + ".recordings" }

// loadRecording returns an empty recording if there is no file.
func loadRecording(path string) (*recording, error) {
	r := new(recording)
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		_, err = yamlfile.Decode(path, text, recordingVersion, r)
	}
	if err != nil {
		return nil, fmt.Errorf("%w. To record the case anew, delete %s", err, filepath.Base(path))
	}
	return r, nil
}

// scrubbed returns the recording with no secret in its moves. Its steps are the
// suite's own words, by which the next run finds them.
func (r *recording) scrubbed(hidden *secret.Set) *recording {
	for i := range r.Routes {
		route := &r.Routes[i]
		route.Meanings = secret.Scrubbed(hidden, route.Meanings)
		for j := range route.Moves {
			route.Moves[j].Value = hidden.Scrub(route.Moves[j].Value)
		}
	}
	return r
}

func (r *recording) save(path string) error {
	text, err := yamlfile.Encode(path, r)
	if err != nil {
		return err
	}
	return textfile.Write(path, text)
}

var (
	notInFileName = lazy.Compile(`[^\pL\pM\d_.]+`)
	// distinctive matches what a file's name drops, and yet may tell two cases apart.
	distinctive = lazy.Compile(`[^\pL\pM\d_. ,:'’-]`)
)

// fileName returns the stem of the files that belong to a case.
func fileName(name string) string {
	const longest = 60
	whole := strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(name), "-"), "-.")
	short := fmt.Sprintf("%.*s", longest, whole)
	if short == whole && whole != "" && !distinctive.MatchString(name) {
		return whole
	}
	return fmt.Sprintf("%s-%.3x", cmp.Or(short, "case"), sha256.Sum256([]byte(name)))
}
