package local

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
)

// passageBytes is about as much English as the encoder reads at once.
const passageBytes = 900

var (
	backticked = lazy.Compile("`[^`]+`")
	subscript  = lazy.Compile(`\[(\d+)\]`)
	// lastTurn marks instructions that are about the end of a conversation.
	lastTurn = lazy.Compile(`(?i)\b(?:last|latest|newest|most recent|final) (?:\w+ )?(?:message|reply|turn|answer)\b`)
	// fullStop ends a sentence, and not a number such as 2.50.
	fullStop = lazy.Compile(`[.!?]+\s+|[。！？\n]+`)
)

// findSubject returns the part of state that the instructions are about: the
// fields that they name in backticks, or else all of it. If that is the last
// message of a conversation, replyTo is the one before.
func findSubject(state, instructions turnout.Content) (subject, replyTo string, isReply bool) {
	if state.IsText() {
		return state.String(), "", false
	}
	whole, asked := gjson.Parse(state.String()), prose(instructions)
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

// passages cuts text between sentences, into pieces of at most the given size.
// A longer sentence is a piece by itself, and is cut between words if the
// encoder could not read it all.
func passages(text string, size int) []string {
	var pieces []string
	start, end := 0, 0
	cut := func(at int) {
		if piece := strings.TrimSpace(text[start:at]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = at
	}
	for _, stop := range append(fullStop.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if stop[1]-start > size {
			cut(end)
		}
		for end = stop[1]; end-start > passageBytes; {
			space := strings.LastIndexByte(text[start:start+passageBytes], ' ')
			if space <= 0 {
				break
			}
			cut(start + space)
		}
	}
	cut(len(text))
	return pieces
}
