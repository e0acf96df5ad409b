// Package collect takes values from a user's message. Code cuts the candidates,
// and a model only picks among them:
//
//	reading := collect.Read("not 30, make it forty", "How much?", time.Now(), []collect.Want{
//		{Field: collect.Field{Name: "amount", Type: "money"}, Asked: true},
//	})
//	// Put reading.Questions(), if there are any, to a model, with the conversation as the state.
//	values := reading.Values(answers) // amount: 40
//
// A wrong value is worse than asking again, so whatever is negated, vague or
// ambiguous gives none. The words that it knows are English.
package collect

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/span"
)

// maxLength is the most characters that are searched for candidates. A longer message is a
// pasted document, whose numbers and dates are not answers; it can still be free text.
const maxLength = 2000

// maxCandidates is the most that one field may have. A message with more is a list, not an answer.
const maxCandidates = 20

// A Want is a field that a message may fill.
type Want struct {
	Field
	// Asked marks the field that the last reply asked for.
	Asked bool
	// Known is the value that it has, which the message may correct, or nil.
	Known any
}

// A Reading is what a message may hold.
type Reading struct {
	message, replyTo string
	now              time.Time
	mentions         []mention
	corrects         bool // the message says that it changes something
	slots            []*slot
}

// A slot is a want and the candidates that are left for it.
type slot struct {
	Want
	candidates  []candidate
	paraphrased bool // the candidates are all its choices, as the message has none of their words
}

const questionPrefix = "value_"

func (s *slot) questionID() string { return questionPrefix + s.Name }

// IsAboutValue reports whether a question is one of a [Reading]'s.
func IsAboutValue(q turnout.Question) bool { return strings.HasPrefix(q.ID, questionPrefix) }

func (s *slot) needsModel() bool {
	return len(s.candidates) > 1 || len(s.candidates) == 1 && s.candidates[0].doubtful
}

// Read cuts the candidates for each want from a message, which answers replyTo at the time now.
func Read(message, replyTo string, now time.Time, wants []Want) *Reading {
	r := &Reading{message: tidy(message), replyTo: replyTo, now: now}
	for _, want := range wants {
		r.slots = append(r.slots, &slot{Want: want})
	}
	if utf8.RuneCountInString(r.message) > maxLength {
		return r
	}
	r.mentions = find(span.Spoken, r.message)
	r.corrects = cues.Correction.MatchString(strings.ToLower(r.message))
	for _, s := range r.slots {
		r.fill(s)
	}
	r.share()
	return r
}

// fill gives a slot the candidates that the message may mean for it.
func (r *Reading) fill(s *slot) {
	all := r.cut(s.Want)
	if len(all) > maxCandidates {
		return
	}
	retracts := slices.ContainsFunc(all, func(c candidate) bool { return c.denied && c.value != nil && c.value == s.Known })
	unreadable := slices.ContainsFunc(all, func(c candidate) bool { return !c.denied && c.value == nil })
	for _, c := range all {
		if c.denied || c.vague || c.value == nil || s.Type != typePattern && cues.Inquiry.MatchString(c.lead) {
			continue
		}
		c.named, c.doubtful = retracts || s.namedBy(c.mention), c.foreign || unreadable
		meant := !c.bare
		if s.Known != nil {
			meant = r.corrects || !c.bare && onlyFiller(r.message[:c.Start]+" "+r.message[c.End:])
			// "Actually, the postage was $5" corrects something, but perhaps not this.
			aside := !onlyFiller(cues.Correction.ReplaceAllString(c.lead, "") + " " + c.trail)
			c.doubtful = c.doubtful || aside && !s.Asked && !c.named && s.Type != typePattern
		}
		if meant || s.Asked || c.named {
			s.candidates = append(s.candidates, c)
		}
	}
	lower := strings.ToLower(r.message)
	if s.Type == typeChoice && len(all) == 0 && (s.Asked || s.Known != nil && r.corrects) && !cues.Negation.MatchString(lower) && !cues.Evasion.MatchString(lower) {
		s.paraphrased = true
		for _, choice := range s.Choices {
			s.candidates = append(s.candidates, candidate{mention: mention{Span: span.Span{Text: choice}}, value: choice, doubtful: true})
		}
	}
}

// A claim is how strongly a slot holds one of its candidates against other slots.
type claim int

// The claims, from the weakest.
const (
	noClaim    claim = iota
	byShape          // it only looks like the value
	byQuestion       // it is the one answer to what was asked
	byName
	byPattern
)

func (r *Reading) claim(s *slot, c candidate) claim {
	switch {
	case s.Type == typePattern && !c.bare:
		return byPattern
	case c.named:
		return byName
	case s.Asked && len(s.candidates) == 1 && !r.corrects:
		return byQuestion
	}
	return byShape
}

// share leaves each candidate with the slot that has the strongest claim to it. A tie is for the model.
func (r *Reading) share() {
	kept := make([][]candidate, len(r.slots))
	for i, s := range r.slots {
		for _, c := range s.candidates {
			rival := noClaim
			for _, other := range r.slots {
				for _, theirs := range other.candidates {
					if other != s && overlap(c.mention, theirs.mention) {
						rival = max(rival, r.claim(other, theirs))
					}
				}
			}
			if own := r.claim(s, c); own >= rival && !slices.ContainsFunc(kept[i], func(k candidate) bool { return k.value == c.value }) {
				c.doubtful = c.doubtful || own == rival
				kept[i] = append(kept[i], c)
			}
		}
	}
	for i, s := range r.slots {
		s.candidates = kept[i]
	}
}

// Questions returns what a model must settle, which may be nothing. Their IDs start with "value_".
func (r *Reading) Questions() []turnout.Question {
	var questions []turnout.Question
	for _, s := range r.slots {
		if s.needsModel() {
			questions = append(questions, r.question(s))
		}
	}
	return questions
}

// Values returns the values that the message gives, by name, once the questions are answered.
// A known value that is only repeated is left out.
func (r *Reading) Values(answers turnout.Response) map[string]any {
	picks := map[*slot]candidate{}
	for _, s := range r.slots {
		answer := answers.Answer(s.questionID())
		for _, c := range s.candidates {
			if !s.needsModel() || answer.Sure && answer.Choice == s.Show(c.value) {
				picks[s] = c
			}
		}
	}
	values, corrected := map[string]any{}, false
	for s, c := range picks {
		shared := false
		for other, theirs := range picks {
			shared = shared || other != s && overlap(c.mention, theirs.mention)
		}
		if !shared && (s.Asked || c.value != s.Known) {
			values[s.Name], corrected = c.value, corrected || s.Known != nil
		}
	}
	for _, s := range r.slots {
		if s.Type == typeText && s.Asked && !corrected && !cues.Evasion.MatchString(strings.ToLower(r.message)) {
			values[s.Name] = r.freeText(s.Field)
		}
	}
	return values
}

// freeText returns the message, without an opening such as "My name is" that names the field.
func (r *Reading) freeText(f Field) string {
	if parts := cues.Preamble.FindStringSubmatch(r.message); parts != nil && hasWord(f.Name, strings.ToLower(parts[1])) {
		return parts[2]
	}
	return r.message
}
