package local

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// nameWeight is what an option's name counts for beside its examples. A name
// helps when examples are few, but must not overrule them.
const nameWeight = 0.7

// keywordWords is the most words in an example that is taken for a keyword.
const keywordWords = 2

// A sample is a text that an option is learnt from.
type sample struct {
	text      string
	weight    float32 // how well the text fits the option, up to 1
	described bool    // it describes messages, as a keyword or a description does, rather than being one
}

// samples returns what to learn option i from. A description replaces the name,
// so that editing the description is what changes the option. "None of these"
// is learnt from its examples alone, as its description fits no text.
func (c choice) samples(i int) []sample {
	o := c.options[i]
	var samples []sample
	seen := map[string]bool{"": true}
	add := func(s sample, texts ...string) {
		for _, text := range texts {
			if s.text = clip(text); !seen[s.text] {
				seen[s.text] = true
				samples = append(samples, s)
			}
		}
	}
	for _, example := range o.Examples.Texts() {
		add(sample{weight: 1, described: strings.Count(example, " ") < keywordWords}, example)
	}
	switch described := topics(clip(prose(o.Description))); {
	case i == c.none:
	case len(described) > 0:
		add(sample{weight: 1, described: true}, described...)
	case len(samples) > 0:
		add(sample{weight: nameWeight}, name(o))
	default:
		add(sample{weight: 1}, name(o))
	}
	return samples
}

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	idJoints  = strings.NewReplacer("_", " ", "-", " ", ".", " ", "/", " ")
)

// name returns what the option is called, as words.
func name(o turnout.Option) string {
	return cmp.Or(o.Name, idJoints.Replace(camelHump.ReplaceAllString(o.ID, "$1 $2")))
}

var (
	// frame is how a description opens before it comes to its topic, as in "The
	// customer asks about". All descriptions share it, and no message does.
	frame = regexp.MustCompile(`(?i)^(?:(?:use |pick |choose )?(?:this )?(?:when|if) )?(?:` +
		`(?:(?:the|a|an) (?:\pL+ )?\pL+|user|customer|caller|they|someone) (?:\pL+ly )?` +
		`(?:asks?|is asking|says?|wants?|needs?|would like|reports?|requests?|confirms?|mentions?|concerns|is about|has (?:a )?questions?)` +
		`|(?:the )?(?:user|customer|caller|person|message|conversation)(?: is| has)?|questions?|anything|asks?|wants?` +
		`)(?: about| for| that| whether| if| to)?(?: they(?: are| have| want to| want)?)? `)
	// exclusion runs from a word that says what does not fit to the end of its sentence.
	exclusion = regexp.MustCompile(`(?i)(?:\b(?:or|and) (?:\pL+ ){0,4}(?:outside|unrelated to|other than)|` +
		`\b(?:outside of|falls outside|unrelated to|other than|except|excluding|unless|but not|not (?:for|about|when|if)))\b[^.;\n]*`)
	sentenceEnd = regexp.MustCompile(`[.;!?]+(?:\s+|$)|\n`)
	listJoint   = regexp.MustCompile(`(?i),? (?:or|such as|including) |, (?:and )?`)
)

// topics turns a description into texts more like the messages that it
// describes: each sentence without its frame, and each item of a list.
func topics(description string) []string {
	var texts []string
	for _, sentence := range sentenceEnd.Split(exclusion.ReplaceAllString(description, ""), -1) {
		if sentence = strings.Trim(sentence, " ,\t\r"); sentence == "" {
			continue
		}
		if topic := frame.ReplaceAllString(sentence, ""); slices.ContainsFunc(splitWords(topic), isTopical) {
			sentence = topic
		}
		texts = append(texts, sentence)
		if items := listJoint.Split(sentence, -1); len(items) > 1 {
			for _, item := range items {
				if slices.ContainsFunc(splitWords(item), isTopical) {
					texts = append(texts, item)
				}
			}
		}
	}
	return texts
}
