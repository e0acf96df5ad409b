package learner

import (
	"strings"

	"github.com/turnout/turnout/provider/local/internal/prose"
)

// nameWeight is what an option's name counts for beside its examples. A name
// helps when examples are few, but must not overrule them.
const nameWeight = 0.7

// keywordWords is the most words in an example that is taken for a keyword.
const keywordWords = 2

// A Sample is a text that an option is learnt from.
type Sample struct {
	Text      string
	Weight    float32 // how well the text fits the option, up to 1
	described bool    // it describes messages, as a keyword or a description does, rather than being one
}

// Samples returns what to learn option i from. A description replaces the name,
// so that editing the description is what changes the option. "None of these"
// is learnt from its examples alone, as its description fits no text.
func (c Choice) Samples(i int) []Sample {
	o := c.Options[i]
	var samples []Sample
	seen := map[string]bool{"": true}
	add := func(s Sample, texts ...string) {
		for _, text := range texts {
			if s.Text = prose.Clip(text); !seen[s.Text] {
				seen[s.Text] = true
				samples = append(samples, s)
			}
		}
	}
	for _, example := range o.Examples.Texts() {
		add(Sample{Weight: 1, described: strings.Count(example, " ") < keywordWords}, example)
	}
	switch described := prose.Topics(o); {
	case i == c.None:
	case len(described) > 0:
		add(Sample{Weight: 1, described: true}, described...)
	case len(samples) > 0:
		add(Sample{Weight: nameWeight}, prose.Name(o))
	default:
		add(Sample{Weight: 1}, prose.Name(o))
	}
	return samples
}

// Texts returns all that c's options are learnt from.
func (c Choice) Texts() (texts []string) {
	for i := range c.Options {
		for _, s := range c.Samples(i) {
			texts = append(texts, s.Text)
		}
	}
	return texts
}
