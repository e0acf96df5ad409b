package local

import "fmt"

// A refusal is why a question cannot be answered, and what would mend that.
type refusal string

func (r refusal) Error() string { return string(r) }

// with fills in the refusal's blanks.
func (r refusal) with(details ...any) refusal { return refusal(fmt.Sprintf(string(r), details...)) }

const (
	addExamples = `as {"description": "…", "examples": ["…", "…"]}`

	needsReasoning refusal = "the embedded model compares texts, and this question takes reasoning: ask a hosted model"
	needsCode      refusal = "the embedded model compares texts, and cannot count, calculate, compare, rule out or work out dates (%q): " +
		"work that out in code, or ask a hosted model"
	needsWords   refusal = "there are no words to judge: put text in the state, or name a field that has some in backticks"
	needsLess    refusal = "the embedded model reads at most %d KB: name the field to judge in backticks, or send only the part that matters"
	needsFacts   refusal = "the embedded model compares texts, and cannot pick a fact out of one: describe the texts that each option fits, or ask a hosted model"
	needsEnglish refusal = "the embedded model reads English prose, and cannot read this: give every outcome examples in the language of the text, " + addExamples
	needsTopics  refusal = "the embedded model compares texts, and cannot tell option %q from the others, as numbers, dates and codes mean nothing to it: " +
		"describe in words the texts that each option fits, or give examples, " + addExamples
	needsTexts refusal = "the embedded model compares texts and cannot follow instructions: " +
		"give outcome %q of this %s examples, or describe the texts that it fits"
	needsOutcomes refusal = `the embedded model compares texts and cannot follow instructions: ask what the text is about ("Is this about a refund?"), ` +
		`or give the criteria "true" and "false" examples, ` + addExamples
	needsLevels refusal = "the embedded model compares texts, and level %s does not say which texts it fits: " +
		"describe each level in words of its own, or give it examples, " + addExamples
	needsExamples refusal = "the embedded model can rate from descriptions alone only how good or bad a feeling is: " +
		"give every level examples, " + addExamples
)
