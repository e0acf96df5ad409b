package replay

import (
	"context"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
)

// Decider returns a Decider that answers as source did. A recording that was
// opened by [Record] puts the questions that it lacks to live, once each; one
// that was opened by [Load] does not use live.
//
// The order in which sources are first given is the order of the run's [Setup].
func (r *Recording) Decider(source Source, live turnout.Decider) turnout.Decider {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.chain, source) {
		r.chain = append(r.chain, source)
	}
	return &decider{r, source, live}
}

type decider struct {
	*Recording
	source Source
	live   turnout.Decider
}

// A want is a question with what the recording knows it by.
type want struct {
	turnout.Question
	wording wording
	asking  asking
	key     string
}

func (d *decider) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	sceneKey := keyOf(req.State, d.source)
	wants := make([]want, len(req.Questions))
	for i, q := range req.Questions {
		words := wording{q.Kind, q.Instructions, q.Options, q.None}
		asked := asking{words.digest(), q.Subject, q.ReplyTo}
		wants[i] = want{q, words, asked, keyOf(asked)}
	}
	var resp turnout.Response
	for {
		found, unpaid, other := d.lookUp(sceneKey, wants)
		var err error
		switch {
		case len(found) == len(wants):
			resp.Answers = found
			return resp, d.keepChain()
		case !d.writable:
			err = d.notRecorded(fmt.Sprintf("the answer of %s to question %q", d.source, unpaid[0].ID))
		case len(unpaid) > 0:
			var usage turnout.Usage
			usage, err = d.pay(ctx, req.State, sceneKey, unpaid)
			resp.Usage = resp.Usage.Plus(usage)
		default:
			err = await(ctx, other)
		}
		if err != nil {
			return turnout.Response{}, err
		}
	}
}

// lookUp sorts questions into those that are answered, those that the caller
// must now pay for, and those that some other caller is paying for.
func (d *decider) lookUp(sceneKey string, wants []want) (found []turnout.Answer, unpaid []want, other <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	known := d.scenes[sceneKey].answers
	for _, w := range wants {
		if a, ok := known[w.key]; ok {
			found = append(found, a.to(w.Question))
		} else if done := d.claim(claimKey{scene: sceneKey, question: w.key}); done != nil {
			other = done
		} else {
			unpaid = append(unpaid, w)
		}
	}
	return found, unpaid, other
}

// pay asks the live model, and records its answers if they are sound.
func (d *decider) pay(ctx context.Context, state turnout.Content, sceneKey string, unpaid []want) (turnout.Usage, error) {
	req := turnout.Request{State: state}
	var claims []claimKey
	for _, w := range unpaid {
		req.Questions, claims = append(req.Questions, w.Question), append(claims, claimKey{scene: sceneKey, question: w.key})
	}
	defer d.release(claims...)
	record, err := turnout.Ask(ctx, d.live, req)
	if err != nil {
		return turnout.Usage{}, err
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	var lines []line
	said := line{State: state, Source: d.source}
	for i, w := range unpaid {
		if _, ok := d.questions[w.asking.Question]; !ok {
			w.wording.Options = slices.Clone(w.Options) // the caller may reuse its own
			lines = append(lines, line{Question: w.asking.Question, Asks: &w.wording})
		}
		a := record.Answers[i]
		likely := slices.DeleteFunc(a.Probabilities, func(p turnout.Probability) bool { return p.P == 0 })
		said.Answers = append(said.Answers, answer{w.asking, a.Choice, likely, a.Abstained, a.Provider, a.Model})
	}
	return record.Usage, d.keep(append(lines, said)...)
}

// keepChain makes this run's sources the ones to replay. It waits for an answer,
// so that a run that got none leaves the file as it was.
func (r *Recording) keepChain() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.writable || slices.Equal(r.setup.Deciders, r.chain) {
		return nil
	}
	return r.keep(line{Setup: &Setup{Deciders: slices.Clone(r.chain), Writer: r.setup.Writer}})
}

// to returns a recorded answer as the answer to q.
func (a answer) to(q turnout.Question) turnout.Answer {
	out := turnout.Answer{Question: q.ID, Provider: a.Provider, Model: a.Model, Abstained: a.Abstained, Choice: a.Choice}
	if a.Abstained != "" {
		return out
	}
	rest := make(map[string]float64, len(a.Probabilities))
	for _, p := range a.Probabilities {
		rest[p.Outcome] = p.P
	}
	for _, outcome := range q.Outcomes() {
		out.Probabilities = append(out.Probabilities, turnout.Probability{Outcome: outcome, P: rest[outcome]})
	}
	return out
}
