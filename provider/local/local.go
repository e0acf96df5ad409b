// Package local answers questions on this machine, with no account and no key.
//
// It follows no instructions. It learns each option from its description and
// examples, and judges which of them a question's subject is most like, if any:
//
//	model, err := local.Open(ctx, local.Options{})
//	…
//	defer model.Close()
//	record, err := turnout.Ask(ctx, model, turnout.Request{Questions: []turnout.Question{{
//		ID:      "next",
//		Kind:    turnout.Choice,
//		Subject: "I want my money back",
//		Options: []turnout.Option{
//			{ID: "billing", Description: turnout.Text("Charges, payments or refunds.")},
//			{ID: "delivery", Examples: turnout.NewExamples("Where is my parcel?")},
//			{ID: "stay"},
//		},
//		None:      "stay",
//		Threshold: 0.7,
//	}}})
//
// [Open] reads for meaning with a sentence encoder, which it downloads once.
// [Lexical] needs no download, and matches words alone. Both keep what they
// learn, so only the first question about a set of options is slow.
//
// # How it is built
//
// This package recasts each kind of question as a choice among options, and
// refuses what would be a guess. Four packages under internal do the rest, each
// built on those after it:
//
//   - conversation reads a message for negation, and as a reply to a question;
//   - learner learns options from their texts, and judges which a text is like;
//   - prose splits text into words, sentences and topics;
//   - cue lists the English phrases that the others look for.
package local

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

// revision is part of the model's name in every answer and of every cache key.
// Raise it with any change, here or under internal, that could alter an answer.
const revision = "r9"

// Options configures a [Decider]. The zero value is ready to use.
type Options struct {
	// Model is the encoder: a name from `turnout model list`, or a folder.
	// Empty means the default.
	Model string
	// CacheDir holds downloaded encoders and what was learnt. The default is
	// TURNOUT_CACHE_DIR, else a folder in the user's cache.
	CacheDir string
	// Progress is told about downloads and long spells of learning, if it is not nil.
	Progress io.Writer
}

func (o Options) cache() hub.Options { return hub.Options{CacheDir: o.CacheDir, Progress: o.Progress} }

// A Decider is the embedded model. It is safe for concurrent use, and always
// gives the same answer to the same question.
type Decider struct {
	provider string
	model    string
	reader   *learner.Reader // nil when matching words alone
	learner  *learner.Learner
}

// Open returns a decider that reads with a sentence encoder, which it first
// downloads if the cache lacks it.
func Open(ctx context.Context, opts Options) (*Decider, error) {
	r, err := learner.OpenReader(ctx, opts.Model, opts.cache())
	if err != nil {
		return nil, err
	}
	return newDecider("local", r.Name(), r, opts), nil
}

// Lexical returns a decider that matches words alone. It ignores opts.Model.
func Lexical(opts Options) *Decider { return newDecider("lexical", "words", nil, opts) }

func newDecider(provider, name string, r *learner.Reader, opts Options) *Decider {
	model := name + "+" + revision
	return &Decider{provider: provider, model: model, reader: r, learner: learner.New(r, model, opts.cache())}
}

// Decide implements [turnout.Decider]. It abstains on a question that takes
// reasoning, and on any other that it could only guess at, saying what to add.
func (d *Decider) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	resp := turnout.Response{Usage: turnout.Usage{Calls: 1}}
	for _, q := range req.Questions {
		if err := ctx.Err(); err != nil {
			return turnout.Response{}, err
		}
		answer := turnout.Answer{Question: q.ID, Provider: d.provider, Model: d.model}
		p, err := d.answer(ctx, q, req.State)
		if why, refused := errors.AsType[refusal](err); refused {
			answer.Abstained = string(why)
		} else if err != nil {
			return turnout.Response{}, fmt.Errorf("question %q: %w", q.ID, err)
		} else {
			answer.Probabilities = make(turnout.Distribution, len(p))
			for i, outcome := range q.Outcomes() {
				answer.Probabilities[i] = turnout.Probability{Outcome: outcome, P: p[i]}
			}
		}
		resp.Answers = append(resp.Answers, answer)
	}
	return resp, nil
}

// Model returns the name that its answers carry.
func (d *Decider) Model() string { return d.model }

// Close releases the encoder.
func (d *Decider) Close() error {
	if d.reader == nil {
		return nil
	}
	return d.reader.Close()
}
