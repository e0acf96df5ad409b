package prose

import (
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
)

// A frame is how a description opens before it comes to its topic, as in "The
// customer asks about". All descriptions share it, and no message does.
const (
	frameLead    = `(?:(?:use |pick |choose )?(?:this )?(?:when|if) )?`
	frameSpeaker = `(?:(?:the|a|an) (?:\pL+ )?\pL+|user|customer|caller|they|someone) (?:\pL+ly )?`
	frameVerb    = `(?:asks?|is asking|says?|wants?|needs?|would like|reports?|requests?|confirms?|mentions?|concerns|is about|has (?:a )?questions?)`
	frameShort   = `(?:the )?(?:user|customer|caller|person|message|conversation)(?: is| has)?|questions?|anything|asks?|wants?`
	frameTail    = `(?: about| for| that| whether| if| to)?(?: they(?: are| have| want to| want)?)? `
)

// An exclusion runs from words that say what does not fit to the end of their sentence.
const (
	excludingItem  = `(?:or|and) (?:\pL+ ){0,4}(?:outside|unrelated to|other than)` // "or anything else outside billing"
	excludingWords = `outside of|falls outside|unrelated to|other than|except|excluding|unless|but not|not (?:for|about|when|if)`
)

var (
	frame       = lazy.Compile(`(?i)^` + frameLead + `(?:` + frameSpeaker + frameVerb + `|` + frameShort + `)` + frameTail)
	exclusion   = lazy.Compile(`(?i)\b(?:` + excludingItem + `|` + excludingWords + `)\b[^.;\n]*`)
	sentenceEnd = lazy.Compile(`[.;!?]+(?:\s+|$)|\n`)
	listJoint   = lazy.Compile(`(?i),? (?:or|such as|including) |, (?:and )?`)
)

// Described returns the part of an option's description that says what fits it.
func Described(o turnout.Option) string {
	return exclusion.ReplaceAllString(Clip(Of(o.Description)), "")
}

// Topics turns an option's description into texts more like the messages that
// it describes: each sentence without its frame, and each item of a list.
func Topics(o turnout.Option) []string {
	var texts []string
	for _, sentence := range sentenceEnd.Split(Described(o), -1) {
		if sentence = strings.Trim(sentence, " ,\t\r"); sentence == "" {
			continue
		}
		if topic := frame.ReplaceAllString(sentence, ""); HasTopic(topic) {
			sentence = topic
		}
		texts = append(texts, sentence)
		if items := listJoint.Split(sentence, -1); len(items) > 1 {
			for _, item := range items {
				if HasTopic(item) {
					texts = append(texts, item)
				}
			}
		}
	}
	return texts
}
