package writer

import (
	"context"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
)

// complete writes through chat completions, which nearly every server speaks.
func complete(ctx context.Context, prompt turnout.Prompt, opts []option.RequestOption) (turnout.Draft, error) {
	params := openai.ChatCompletionNewParams{Model: prompt.Model}
	if prompt.Instructions != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(prompt.Instructions))
	}
	for _, message := range prompt.Messages {
		if message.Role == turnout.Assistant {
			params.Messages = append(params.Messages, openai.AssistantMessage(message.Content))
		} else {
			params.Messages = append(params.Messages, openai.UserMessage(message.Content))
		}
	}
	if prompt.MaxTokens > 0 {
		params.MaxTokens = openai.Int(int64(prompt.MaxTokens)) // more servers know it than its successor
	}
	if len(prompt.Schema) > 0 {
		opts = append(opts, option.WithJSONSet("response_format.type", formatType),
			option.WithJSONSet("response_format.json_schema", format{Name: formatName, Strict: true, Schema: prompt.Schema}))
	}
	service := openai.NewChatCompletionService(opts...)
	resp, err := service.New(ctx, params)
	if err != nil {
		return turnout.Draft{}, err
	}
	if resp == nil || len(resp.Choices) == 0 {
		return turnout.Draft{}, errors.New("it holds no message")
	}
	choice := resp.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return turnout.Draft{}, refused(choice.Message.Refusal)
	case choice.FinishReason != "stop":
		return turnout.Draft{}, unfinished(choice.FinishReason)
	case gjson.Parse(choice.Message.JSON.Content.Raw()).Type != gjson.String:
		return turnout.Draft{}, errors.New("its message is not text")
	}
	return turnout.Draft{
		Text:  choice.Message.Content,
		Model: resp.Model,
		Usage: turnout.Usage{
			InputTokens:  int(resp.Usage.PromptTokens),
			OutputTokens: int(resp.Usage.CompletionTokens),
			CostUSD:      gjson.Get(resp.Usage.RawJSON(), "cost").Float(), // some gateways state it
		},
	}, nil
}
