package replay

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"github.com/turnout/turnout"
)

const formatVersion = 1

// A line is one line of the file, and has one of these groups of fields.
type line struct {
	Version int    `json:"turnout_recording,omitempty"`
	Setup   *Setup `json:"setup,omitempty"`

	// A question is written out once, however many states it is asked about.
	Question string   `json:"question,omitempty"`
	Asks     *wording `json:"asks,omitempty"`

	// A state with its answers, or a prompt with its draft.
	State   turnout.Content `json:"state,omitzero"`
	Answers []answer        `json:"answers,omitempty"`
	Prompt  *turnout.Prompt `json:"prompt,omitempty"`
	Draft   *draft          `json:"draft,omitempty"`
	Source  Source          `json:"source,omitzero"`
}

// wording is the part of a question that stays the same from state to state. It
// leaves out the ID and the threshold, which no model sees.
type wording struct {
	Kind         turnout.Kind     `json:"kind"`
	Instructions turnout.Content  `json:"instructions,omitzero"`
	Options      []turnout.Option `json:"options,omitempty"`
	None         string           `json:"none,omitempty"`
}

// An asking tells one question about a state from the others.
type asking struct {
	Question string `json:"question"` // the digest of its wording
	Subject  string `json:"subject,omitempty"`
	ReplyTo  string `json:"reply_to,omitempty"`
}

type answer struct {
	asking
	Choice        string               `json:"choice,omitempty"`
	Probabilities turnout.Distribution `json:"probabilities,omitempty"` // those above 0
	Abstained     string               `json:"abstained,omitempty"`
	Provider      string               `json:"provider"`
	Model         string               `json:"model"`
}

type draft struct {
	Text     string `json:"text"`
	Provider string `json:"provider"`
	Model    string `json:"model"`
}

// A scene is all that one source said about one state.
type scene struct {
	State   turnout.Content
	Source  Source
	answers map[string]answer
}

// contents is a file's lines, by key and without repeats.
type contents struct {
	setup     Setup
	questions map[string]line
	scenes    map[string]scene
	drafts    map[string]line
}

func newContents() contents {
	return contents{questions: map[string]line{}, scenes: map[string]scene{}, drafts: map[string]line{}}
}

// add takes in a line, over any that it repeats, and reports whether it is of a known form.
func (c *contents) add(l line) bool {
	switch {
	case l.Version == formatVersion:
	case l.Setup != nil:
		c.setup = *l.Setup
	case l.Asks != nil:
		c.questions[l.Question] = l
	case l.Prompt != nil && l.Draft != nil:
		c.drafts[keyOf(l.Prompt, l.Source)] = l
	case len(l.Answers) > 0:
		key := keyOf(l.State, l.Source)
		if _, ok := c.scenes[key]; !ok {
			c.scenes[key] = scene{l.State, l.Source, map[string]answer{}}
		}
		for _, a := range l.Answers {
			c.scenes[key].answers[keyOf(a.asking)] = a
		}
	default:
		return false
	}
	return true
}

// lines returns the contents in an order that does not depend on how they came.
func (c *contents) lines() []line {
	lines := append([]line{{Version: formatVersion}, {Setup: &c.setup}}, inKeyOrder(c.questions)...)
	for _, s := range inKeyOrder(c.scenes) {
		lines = append(lines, line{State: s.State, Answers: inKeyOrder(s.answers), Source: s.Source})
	}
	return append(lines, inKeyOrder(c.drafts)...)
}

func inKeyOrder[V any](m map[string]V) []V {
	values := make([]V, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}

// keyOf identifies values, and does so alike before and after a trip through the
// file, which turns a byte that is not UTF-8 into the replacement character.
func keyOf(values ...any) string {
	key, _ := json.Marshal(values) // nothing in a line can fail to encode
	return string(bytes.ReplaceAll(key, []byte(`\ufffd`), []byte("\ufffd")))
}

func (w wording) digest() string {
	sum := sha256.Sum256([]byte(keyOf(w)))
	return hex.EncodeToString(sum[:10])
}
