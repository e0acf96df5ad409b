package qa

import (
	"context"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
)

const (
	// fromMemory is the provider of an answer that a recording gave.
	fromMemory = "recording"
	// guessed is a probability that names an option without being sure of it.
	guessed = 0.1
)

// asksMeaning reports whether a request is the steps policy's, about which name a phrase means.
func asksMeaning(req turnout.Request) bool {
	return len(req.Questions) == 1 && req.Questions[0].ID == "target"
}

// Decide implements [turnout.Decider]. While the page is as recorded, what the
// route does not know is nothing that the model had an answer to.
func (r *replay) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	if asksMeaning(req) && r.recorded != nil {
		if answer, ok := r.recall(req.Questions[0]); ok {
			return turnout.Response{Answers: []turnout.Answer{answer}}, nil
		}
	}
	if r.model == nil || asksMeaning(req) && r.inSight {
		return abstention(req, "the recording has no answer"), nil
	}
	record, err := turnout.Ask(ctx, r.model, req)
	if err == nil && asksMeaning(req) && record.Answers[0].Sure {
		q := req.Questions[0]
		if name := q.Options[slices.Index(q.Outcomes(), record.Answers[0].Choice)].Name; r.leadsAstray(name) {
			record.Answers = abstention(req, fmt.Sprintf("the model chose %q, which does not lead where the recorded control did", name)).Answers
		}
	}
	return record.Response, err
}

func abstention(req turnout.Request, why string) (resp turnout.Response) {
	for _, q := range req.Questions {
		resp.Answers = append(resp.Answers, turnout.Answer{Question: q.ID, Provider: fromMemory, Model: fromMemory, Abstained: why})
	}
	return resp
}

func (r *replay) recall(q turnout.Question) (turnout.Answer, bool) {
	for _, m := range r.recorded.Meanings {
		named := slices.IndexFunc(q.Options, func(o turnout.Option) bool { return sameText(o.Name, r.known.filled(m.Name)) })
		if named < 0 || !sameText(q.Subject, r.known.filled(m.Phrase)) {
			continue
		}
		chances := map[string]float64{q.Options[named].ID: 1}
		if m.Guess {
			chances = map[string]float64{q.Options[named].ID: guessed, q.None: 1 - guessed}
		}
		answer := turnout.Answer{Question: q.ID, Provider: fromMemory, Model: fromMemory}
		for _, outcome := range q.Outcomes() {
			answer.Probabilities = append(answer.Probabilities, turnout.Probability{Outcome: outcome, P: chances[outcome]})
		}
		return answer, true
	}
	return turnout.Answer{}, false
}

// learn notes which name a phrase was taken for.
func (r *replay) learn(record turnout.Record) {
	if !asksMeaning(record.Request) {
		return
	}
	q, answer := record.Request.Questions[0], record.Answers[0]
	for _, likeliest := range answer.Probabilities.Ranked() {
		if likeliest.Outcome == q.None {
			continue
		}
		option := q.Options[slices.Index(q.Outcomes(), likeliest.Outcome)]
		m := meaning{Phrase: r.known.conceal(q.Subject), Name: r.known.conceal(option.Name), Guess: !answer.Sure || answer.Choice != option.ID}
		if m.Guess {
			r.guess = &m
		} else {
			r.remember(m)
		}
		return
	}
}

func (r *replay) remember(m meaning) {
	if !slices.Contains(r.taken.Meanings, m) {
		r.taken.Meanings = append(r.taken.Meanings, m)
	}
}
