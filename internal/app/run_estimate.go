package app

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider/systemone"
)

// bytesPerToken is the usual figure for English; hosts do not publish their tokenizers.
const bytesPerToken = 4

// An Estimate is what a run would take if every case went as it expects. In a
// list of providers, it supposes that every question reaches each hosted one.
type Estimate struct {
	// Paid reports that a hosted model would be called. Calls and InputTokens
	// count only those calls.
	Paid        bool `json:"paid"`
	Calls       int  `json:"calls"`
	InputTokens int  `json:"input_tokens"`
	// CostUSD is nil if some model's price is not known.
	CostUSD *float64 `json:"cost_usd" nullable:"true"`
}

// Estimate measures the requests that a run would make, and sends none.
func (r *Runs) Estimate(ctx context.Context, name string, spec RunSpec) (Estimate, error) {
	plan, err := r.plan(ctx, name, spec)
	if err != nil {
		return Estimate{}, err
	}
	price := plan.provider.Price()
	if price.Hosts == 0 && !plan.flow.Generates() {
		return Estimate{CostUSD: new(0.0)}, nil
	}

	var decisions, decisionBytes, replies, replyBytes int
	writer := turnout.WriterFunc(func(_ context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
		replies++
		replyBytes += encodedSize(prompt)
		return turnout.Draft{Text: "…"}, nil
	})
	questionBytes := map[string]int{} // by state and number of options, which all but fix the questions
	err = suite.Rehearse(ctx, plan.flow, writer, plan.cases, func(turn flow.Turn) {
		if turn.Decision == nil {
			return
		}
		request, from := turn.Decision.Request, strings.Join(turn.From, " ")
		for _, question := range request.Questions {
			from += " " + strconv.Itoa(len(question.Options))
		}
		if questionBytes[from] == 0 {
			questionBytes[from] = encodedSize(systemone.Questions(request.Questions))
		}
		decisions++
		decisionBytes += encodedSize(request.State) + questionBytes[from]
	})

	estimate := Estimate{
		Paid:        true,
		Calls:       price.Hosts*decisions + replies,
		InputTokens: (price.Hosts*decisionBytes + replyBytes) / bytesPerToken,
	}
	if price.Known && replies == 0 {
		estimate.CostUSD = new(price.USDPerToken * float64(decisionBytes) / bytesPerToken)
	}
	return estimate, err
}

func encodedSize(v any) int {
	encoded, _ := json.Marshal(v) // a request that has been checked always encodes
	return len(encoded)
}
