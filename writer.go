package turnout

import (
	"context"
	"encoding/json"
)

// A Writer asks a model for text. It is safe for concurrent use. It fails
// rather than return text that is blank, refused or cut short.
type Writer interface {
	Write(ctx context.Context, prompt Prompt) (Draft, error)
}

// WriterFunc lets a function serve as a [Writer].
type WriterFunc func(ctx context.Context, prompt Prompt) (Draft, error)

// Write calls f.
func (f WriterFunc) Write(ctx context.Context, prompt Prompt) (Draft, error) { return f(ctx, prompt) }

// A Prompt asks for the next message of a conversation.
type Prompt struct {
	// Model is the model that the caller would like. The writer's own setting
	// outranks it, and it never chooses the host.
	Model        string    `json:"model,omitempty"`
	Instructions string    `json:"instructions"`
	Messages     []Message `json:"messages"`
	MaxTokens    int       `json:"max_tokens,omitempty"`
	// Schema, if set, asks for JSON that fits it. It must be strict: each object
	// requires all its properties and forbids others. Some hosts ignore it, so
	// describe the form in the instructions too, and check what comes back.
	Schema json.RawMessage `json:"schema,omitempty"`
}

// A Message is one thing said in a conversation.
type Message struct {
	Role    Role   `json:"role"`
	Content string `json:"content"`
}

// Role says who is speaking.
type Role string

// The two sides of a conversation.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// A Draft is the text that a model wrote.
type Draft struct {
	Text     string `json:"text"`
	Provider string `json:"provider"`
	Model    string `json:"model"`
	Usage    Usage  `json:"usage"`
}
