package writer

import (
	"cmp"
	"context"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/turnout/turnout"
)

// minOutputTokens is the lowest cap that the Responses API takes.
const minOutputTokens = 16

// respond writes through OpenAI's Responses API, which is told to store nothing.
func respond(ctx context.Context, prompt turnout.Prompt, opts []option.RequestOption) (turnout.Draft, error) {
	params := responses.ResponseNewParams{Model: prompt.Model, Store: param.NewOpt(false)}
	if len(prompt.Messages) == 0 {
		params.Input.OfString = param.NewOpt(prompt.Instructions) // the API needs some input
	} else {
		params.Instructions = param.NewOpt(prompt.Instructions)
	}
	for _, message := range prompt.Messages {
		item := responses.ResponseInputItemParamOfMessage(message.Content, responses.EasyInputMessageRole(message.Role))
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, item)
	}
	if prompt.MaxTokens > 0 {
		params.MaxOutputTokens = param.NewOpt(int64(max(prompt.MaxTokens, minOutputTokens)))
	}
	if len(prompt.Schema) > 0 {
		opts = append(opts, option.WithJSONSet("text.format", format{Type: formatType, Name: formatName, Strict: true, Schema: prompt.Schema}))
	}
	service := responses.NewResponseService(opts...)
	resp, err := service.New(ctx, params)
	switch {
	case err != nil:
		return turnout.Draft{}, err
	case resp == nil:
		return turnout.Draft{}, unfinished("")
	case resp.Status != responses.ResponseStatusCompleted:
		return turnout.Draft{}, unfinished(cmp.Or(resp.IncompleteDetails.Reason, resp.Error.Message, string(resp.Status)))
	}
	for _, item := range resp.Output {
		for _, part := range item.Content {
			if part.Type == "refusal" {
				return turnout.Draft{}, refused(part.Refusal)
			}
		}
	}
	return turnout.Draft{
		Text:  resp.OutputText(),
		Model: resp.Model,
		Usage: turnout.Usage{InputTokens: int(resp.Usage.InputTokens), OutputTokens: int(resp.Usage.OutputTokens)},
	}, nil
}
