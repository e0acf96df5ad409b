package conversation

import "github.com/turnout/turnout/provider/local/internal/learner"

// A clue is one thing about an answer that bears on which option it picks.
type clue int

const (
	clueAlways clue = iota

	// How the answer stands to one option.
	clueFit       // the probability that its topic is the option's
	clueFitOdds   // the same as log odds
	clueTwinTopic // that its topic is the one which the option shares with its opposite
	clueUnheard   // no clause of it could mean the option
	clueRival     // that its topic is another option's
	clueNamed     // it uses a word that is the option's alone
	clueSpurned   // it uses one only in a denial or a refusal
	clueTorn      // it names another option too, and spurns neither
	clueOthers    // it spurns another option, and not this
	clueQuestion  // it asks for information, and the option expects no questions

	// What it resembles.
	clueSoundsPro
	clueSoundsCon
	clueSoundsUndecided

	// What its words say.
	clueYes         // it says yes outright, or no where yes is bad news
	clueNo          // the opposite
	clueUndecided   // it wavers, puts the answer off or cannot say
	clueRefuses     // it turns something down
	clueDenies      // it says that something is not so
	clueDeniesPoint // it denies the very thing that was asked
	clueCommands    // it repeats an offer as an order
	clueAffirms     // it repeats what was asked, and denies nothing
	clueAttests     // and in the word that matters
	clueReports     // it tells of an outcome, where one was asked for
	clueComplains   // it tells of trouble, where an outcome was asked for
	clueSupposes    // it is conditional, or about what might have been
	cluePending     // it wants or plans what it was asked to report
	cluePostpones   // it plans something for another time
	cluePraises     // it approves of something
	clueScorns      // it disapproves, or objects to an offer

	clueCount
)

// clues holds a value for each clue. Most are 1 if the clue is there, and 0 if not.
type clues [clueCount]float64

func (v *clues) set(c clue, holds bool) {
	if holds {
		v[c] = 1
	}
}

// A role is what an option is to the question that was asked.
type role int

const (
	pro         role = iota // the offer is taken, the news is good, or the fact is so
	con                     // the opposite
	alternative             // one of those named in an either-or question
	aside                   // something else that may come up
	roleCount
)

// A candidate is an option, and the clues to whether an answer picks it.
type candidate struct {
	option int
	role   role
	clues  clues
}

// weights are what each clue adds to the log odds of a candidate in each role.
type weights [clueCount][roleCount]float64

// weigh returns each candidate's probability, and lastly that of none.
func weigh(candidates []candidate, w *weights) []float64 {
	p := make([]float64, len(candidates)+1)
	for i, c := range candidates {
		for clue, value := range c.clues {
			p[i] += w[clue][c.role] * value
		}
	}
	learner.Softmax(p)
	return p
}
