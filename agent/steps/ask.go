package steps

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

const (
	// shortlist is how many names the model chooses among. It covers a whole
	// ordinary page, and keeps a request to a few kilobytes.
	shortlist = 40
	// sureFrom is the confidence from which a paraphrase is acted on. Below it, the
	// embedded model takes things of one sort, such as Invoices and Orders, for the same.
	sureFrom = 0.95
	// optionLength is enough of a name to tell what it means.
	optionLength = 100
)

// clauseSign tells that a phrase may be more than a name.
var clauseSign = lazy.Compile(`(?i),| (?:and|is|are|was|has|should) `)

// A verdict is the model's opinion of which option a subject means.
type verdict struct {
	best int // the likeliest option besides "none"
	sure bool
	agent.Judgement
}

// pick asks the model which option subject means, once for each question.
func (p *policy) pick(ctx context.Context, question, subject string, options []string) (verdict, error) {
	key := strings.Join(slices.Concat([]string{question, subject}, options), "\x00")
	if v, known := p.answers[key]; known || len(options) == 0 {
		return v, nil
	}
	req, err := request(question, subject, p.todo[0].text, p.now.View.Title, options)
	if err != nil {
		return verdict{}, err
	}
	record, err := p.now.Ask(ctx, req)
	if err != nil {
		return verdict{}, err
	}
	answer := record.Answers[0]
	var v verdict
	for i := range options {
		if chance := answer.Probabilities.Of(optionID(i)); chance > v.TopProbability {
			v.best, v.TopProbability, v.Confidence = i, chance, answer.Confidence
		}
	}
	v.sure = answer.Sure && answer.Choice == optionID(v.best)
	p.answers[key] = v
	return v, nil
}

// titles returns the distinct titles of the controls nearest to text.
func titles(text string, pool []agent.Control) []string {
	var names []string
	for _, c := range nearest(text, pool, len(pool)) {
		if name := title(c); len(words(name)) > 0 && !slices.Contains(names, name) {
			if names = append(names, name); len(names) == shortlist {
				break
			}
		}
	}
	return names
}

// paraphrased returns the controls whose name says what a phrase says in other words.
func (p *policy) paraphrased(ctx context.Context, ph phrase, pool []agent.Control) ([]agent.Control, error) {
	if ph.name == "" {
		return nil, nil
	}
	names := titles(ph.name, pool)
	v, err := p.pick(ctx, whichControl, ph.name, names)
	if err != nil || !v.sure {
		return nil, err
	}
	name := names[v.best]
	alike := filter(pool, func(c agent.Control) bool { return title(c) == name })
	// A name may say less than the phrase, unless the rest would tell one row, or one figure, from another.
	// Nor may it drop what could be another step, or a statement about the control.
	spare := !p.todo[0].listed && !clauseSign.MatchString(ph.name) && alike[0].Context == "" && alike[0].Role != roleText && 2*len(without(keywords(ph.name), keywords(name))) <= len(keywords(ph.name))
	// To a model, one country or fruit is much like another, and a menu is like what it holds.
	if c := alike[0]; (isOption(c) || isBox(c) || c.Is(agent.Collapsed)) && !hasAny(keywords(ph.name), keywords(name)) {
		return nil, nil
	}
	if ok, err := p.agrees(ctx, ph.name, name, spare); err != nil || !ok {
		return nil, err
	}
	p.sure = v.Judgement
	return alike, nil
}

// agrees is a second look at a name that the model took a phrase to mean. Words
// in common make "billing address" seem like "shipping address", so what is left
// of each must be alike too. With spare, the name may just leave words out.
func (p *policy) agrees(ctx context.Context, text, name string, spare bool) (bool, error) {
	ours, theirs := rest(text, name), rest(name, text)
	switch {
	case contradicts(words(text), words(name)), slices.ContainsFunc(ours, isNumber):
		return false, nil
	case len(ours) == 0, !hasAny(keywords(text), keywords(name)):
		return true, nil
	case len(theirs) == 0:
		return spare, nil
	}
	v, err := p.pick(ctx, sameMeaning, strings.Join(ours, " "), []string{strings.Join(theirs, " ")})
	return v.sure, err
}

// rest returns the words of text, as written, that other lacks.
func rest(text, other string) []string {
	known := keywords(other)
	return filter(strings.Fields(text), func(word string) bool { return len(without(keywords(word), known)) > 0 })
}
