package typescript

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/hosted"
)

// A recording is recorded.json, and the models that fill it. A question that comes
// twice gets its first answer again, as it will in the project.
type recording struct {
	Version int               `json:"version"`
	Models  []string          `json:"models"`
	Answers map[string]answer `json:"answers"`
	// Replies is nil if they are said as written.
	Replies map[string]string `json:"replies"`

	source flow.Models
	mu     sync.Mutex
}

type answer struct {
	Choice     string  `json:"choice"`
	Confidence float64 `json:"confidence"`
	whole      turnout.Answer
}

// record plays the cases, and returns what the models said and what the user should know.
func record(ctx context.Context, f *flow.Flow, models flow.Models, cases []suite.Case) (r *recording, notes []string, err error) {
	r = &recording{Version: version, Models: []string{}, Answers: map[string]answer{}, source: models}
	if len(cases) == 0 {
		return r, []string{"The flow has no cases, so `npm test` fails. Add some, and export it again."}, nil
	}
	switch {
	case f.Generates() && models.Writer != nil:
		r.Replies = map[string]string{}
	case f.Generates():
		f, notes = f.WithWrittenReplies(), append(notes, "No text model was at hand, so `npm test` says the replies as written.")
	}
	report, err := suite.Run(ctx, f, flow.Models{Decider: r, Writer: r}, cases, suite.Options{})
	if err != nil {
		return nil, nil, fmt.Errorf("recording the cases' answers: %w", err)
	}
	failed := 0
	for _, result := range report.Cases {
		if result.Error != "" {
			return nil, nil, fmt.Errorf("recording the answers of case %q: %s", result.Name, result.Error)
		}
		if !result.Passed {
			failed++
		}
	}
	if failed > 0 {
		notes = append(notes, fmt.Sprintf("Cases that fail here fail `npm test` too: %d of %d.", failed, len(cases)))
	}
	slices.Sort(r.Models)
	return r, notes, nil
}

// Decide implements [turnout.Decider].
func (r *recording) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	asked, err := turnout.Ask(ctx, r.source.Decider, req)
	if err != nil {
		return turnout.Response{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, q := range req.Questions {
		parts := []any{req.State, q.ID, q.Instructions}
		for _, option := range q.Options {
			criterion, err := hosted.Criterion(option)
			if err != nil {
				return turnout.Response{}, err
			}
			parts = append(parts, option.ID, criterion)
		}
		at := key(parts...)
		if _, known := r.Answers[at]; !known {
			a := asked.Answers[i]
			r.Answers[at] = answer{a.Choice, a.Confidence, a}
			r.credit(a.Model)
		}
		asked.Answers[i] = r.Answers[at].whole
	}
	return asked.Response, nil
}

// Write implements [turnout.Writer].
func (r *recording) Write(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
	draft, err := r.source.Writer.Write(ctx, prompt)
	if err != nil {
		return turnout.Draft{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	at := key(prompt.Instructions, prompt.Messages)
	if _, known := r.Replies[at]; !known {
		r.Replies[at] = draft.Text
		r.credit(draft.Model)
	}
	draft.Text = r.Replies[at]
	return draft, nil
}

func (r *recording) credit(model string) {
	if model != "" && !slices.Contains(r.Models, model) {
		r.Models = append(r.Models, model)
	}
}

// key hashes every text in the parts' JSON, in order, as recorded.ts does.
func key(parts ...any) string {
	text, _ := json.Marshal(parts) // texts and messages always encode
	sum := sha256.New()
	writeTexts(sum, gjson.ParseBytes(text))
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

func writeTexts(sum hash.Hash, value gjson.Result) {
	if value.Type == gjson.JSON {
		for _, part := range value.ForEach {
			writeTexts(sum, part)
		}
	} else if value.Str != "" {
		sum.Write([]byte(value.Str + "\x00"))
	}
}
