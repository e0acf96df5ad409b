package local

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

var (
	backticked = lazy.Compile("`[^`]+`")
	subscript  = lazy.Compile(`\[(\d+)\]`)
	// lastTurn marks instructions that are about the end of a conversation.
	lastTurn = lazy.Compile(`(?i)\b(?:last|latest|newest|most recent|final) (?:\w+ )?(?:message|reply|turn|answer)\b`)
)

// findSubject returns the part of state that the instructions are about: the
// fields that they name in backticks, or else all of it. If that is the last
// message of a conversation, replyTo is the one before.
func findSubject(state, instructions turnout.Content) (subject, replyTo string, isReply bool) {
	if state.IsText() {
		return state.String(), "", false
	}
	whole, asked := gjson.Parse(state.String()), prose.Of(instructions)
	var fields []gjson.Result
	named := map[string]bool{}
	for _, path := range backticked.FindAllString(asked, -1) {
		if field := lookUp(whole, strings.Trim(path, "`")); field.Exists() && !named[path] {
			fields, named[path] = append(fields, field), true
		}
	}
	if fields == nil {
		fields = []gjson.Result{whole}
	}

	var texts []string
	for _, field := range fields {
		if said, before, ok := lastExchange(field); ok && lastTurn.MatchString(asked) {
			return said, before, true
		}
		texts = append(texts, wordsOf(field))
	}
	return strings.Join(texts, "\n"), "", false
}

// lookUp finds a field by its key, or by a path such as ticket.notes[0].
func lookUp(value gjson.Result, path string) gjson.Result {
	if field := value.Get(gjson.Escape(path)); field.Exists() {
		return field
	}
	for key := range strings.SplitSeq(subscript.ReplaceAllString(strings.TrimPrefix(path, "state."), ".$1"), ".") {
		value = value.Get(gjson.Escape(key))
	}
	return value
}

// lastExchange returns the user's last words in a list of messages that each
// have a role and content, and what was said to them just before.
func lastExchange(list gjson.Result) (said, before string, ok bool) {
	var previous string
	for _, message := range list.Array() {
		content := message.Get("content").Str
		if message.Get("role").Str == string(turnout.User) {
			said, before, ok = content, previous, true
		} else {
			previous = content
		}
	}
	return said, before, ok
}
