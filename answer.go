package turnout

import (
	"fmt"
	"math"
)

// Hosts round probabilities to two decimals, so a sound answer can miss by a little.
const (
	roundingError = 0.005             // of each probability
	baseSumError  = 0.01              // of their sum, before rounding
	maxTieError   = 3 * roundingError // between two probabilities that were equal
	maxSumError   = 0.25              // of their sum, however many were rounded
)

// An Answer is a model's judgement of one question.
//
// A [Decider] sets the fields down to Probabilities, and Choice if its model
// names one. [Ask] checks those and derives the rest.
type Answer struct {
	Question string `json:"question"`
	Provider string `json:"provider"`
	// Model is the version that answered, not the alias that was asked for.
	Model string `json:"model"`
	// Abstained is why the model would not judge the question, if it would not.
	// Such an answer has no probabilities and is never sure.
	Abstained string `json:"abstained,omitempty"`
	// Probabilities covers [Question.Outcomes], and after [Ask] is in that order.
	Probabilities Distribution `json:"probabilities"`

	// Choice is the likeliest outcome.
	Choice string `json:"choice"`
	// Confidence runs from 0, an even spread, to 1, certainty.
	Confidence float64 `json:"confidence"`
	// Sure reports whether Confidence reached the question's threshold.
	Sure bool `json:"sure"`
}

// IsEmbedded reports whether a provider's name is that of a model inside this
// process, which sends nothing and costs nothing.
func IsEmbedded(provider string) bool { return provider == "local" || provider == "lexical" }

// Yes returns the probability that the answer to a [Noul] is yes.
func (a Answer) Yes() float64 { return a.Probabilities.Of(True) }

// Score returns the expected level of a [Score], counting levels from 0.
func (a Answer) Score() float64 {
	var score float64
	for level, p := range a.Probabilities {
		score += float64(level) * p.P
	}
	return score
}

// settle checks a against the question that it claims to answer, and derives
// its choice, confidence and sureness.
func (a Answer) settle(q Question) (Answer, error) {
	if a.Abstained != "" {
		return Answer{Question: a.Question, Provider: a.Provider, Model: a.Model, Abstained: a.Abstained}, nil
	}
	ordered, err := inOrder(a.Probabilities, q.Outcomes())
	if err != nil {
		return Answer{}, err
	}
	pick, err := likeliest(ordered, a.Choice)
	if err != nil {
		return Answer{}, err
	}
	a.Probabilities = ordered
	a.Choice = ordered[pick].Outcome
	a.Confidence = ordered.confidence(q.Kind, pick)
	a.Sure = a.Confidence >= q.Threshold
	return a, nil
}

// inOrder returns d in the order of outcomes, if it is a distribution over exactly those.
func inOrder(d Distribution, outcomes []string) (Distribution, error) {
	if len(d) != len(outcomes) {
		return nil, fmt.Errorf("%d probabilities for %d options", len(d), len(outcomes))
	}
	given := make(map[string]float64, len(d))
	for _, p := range d {
		given[p.Outcome] = p.P
	}
	ordered := make(Distribution, len(outcomes))
	var sum float64
	for i, outcome := range outcomes {
		p, ok := given[outcome]
		if !ok {
			return nil, fmt.Errorf("no probability for %q", outcome)
		}
		if !isProbability(p) {
			return nil, fmt.Errorf("the probability of %q is %v", outcome, p)
		}
		ordered[i] = Probability{Outcome: outcome, P: p}
		sum += p
	}
	if math.Abs(sum-1) > min(baseSumError+roundingError*float64(len(d)), maxSumError) {
		return nil, fmt.Errorf("the probabilities add up to %.2f", sum)
	}
	return ordered, nil
}

// likeliest returns the index of the likeliest outcome. The model's own choice,
// if it named one, breaks a tie that rounding may have made.
func likeliest(d Distribution, named string) (int, error) {
	top, pick := 0, -1
	for i, p := range d {
		if p.P > d[top].P {
			top = i
		}
		if p.Outcome == named {
			pick = i
		}
	}
	switch {
	case named == "":
		return top, nil
	case pick < 0:
		return 0, fmt.Errorf("it chose %.80q, which was not offered", named)
	case d[top].P-d[pick].P > maxTieError:
		return 0, fmt.Errorf("it chose %q, but rated %q likelier", named, d[top].Outcome)
	}
	return pick, nil
}
