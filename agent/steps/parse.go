package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

var (
	bullet = lazy.Compile(`(?i)^\s*(?:[-*•]|(?:step )?\d+[.):])\s+`)
	// numbering separates the items of a numbered list that is on one line.
	numbering = lazy.Compile(`\s\d{1,2}[.)]\s+`)
	separator = lazy.Compile(`(?i)(?:[,;.!?]+\s+|\s+)(?:and\s+)?(?:then|after that|afterwards|finally),?\s+|[,;.!?]+\s+(?:(?:and|but)\s+)?|\s+(?:and|but)\s+`)
	// firm is a separator that ends a step whatever follows it.
	firm = lazy.Compile(`(?i)[;.!?]|then|after|finally`)
	// abbreviation ends in a full stop that ends no sentence.
	abbreviation = lazy.Compile(`(?i)\b(?:\pL|mrs?|ms|dr|prof|st|no|vs|inc|ltd)$`)
	courtesy     = lazy.Compile(`(?i)^(?:(?:please|now|first(?:ly)?|next|then|and|also|finally|lastly|just|(?:find|locate|look for) and|(?:can|could|would) you|i(?: want| need| would like|['’]d like)(?: you)? to|let['’]s)[,:]?\s+)+`)
	trailing     = lazy.Compile(`(?i)(?:,? please|,? (?:when|once) (?:you are |you['’]re )?(?:done|finished))?[\s,;.]*$`)
	// proviso opens a clause that forbids or depends on something.
	proviso = lazy.Compile(`(?i)^(?:do ?n[o'’]?t|do not|never|not|avoid|without|if|unless|when|while|otherwise|else|only|except|leave|keep|repeat|stop before)\b`)
	// aCheck ends the step before it even if it cannot be read, or it would be typed or clicked.
	aCheck = whole(assertion + `|(?:validate|observe|inspect|look at) (?:the|that) .+|.+ (?:is|are|` + isNot + `) ` + inView)
	// setting is a place named before its step: "In the Name field, type Ada".
	setting = whole(`(?:in|on|under|from|for|within|inside|next to|beside) .+`)
)

// parse cuts a task into its steps.
func parse(goal string) []instruction {
	var all []instruction
	for _, line := range cutAt(goal, lineBreak) {
		items := []string{line}
		if strings.HasPrefix(line, "1. ") || strings.HasPrefix(line, "1) ") {
			items = cutAt(line, numbering)
		}
		for _, item := range items {
			all = append(all, parseLine(bullet.ReplaceAllString(item, ""))...)
		}
	}
	for i := range all {
		all[i].number = i + 1
	}
	return all
}

var lineBreak = lazy.Compile(`[\r\n]+`)

// maxPieces is the most commas and "and"s that one unquoted value may hold.
const maxPieces = 40

// parseLine cuts a line at each separator that stands between two steps, rather
// than inside a value or a name.
func parseLine(line string) []instruction {
	line = tidy(line)
	cuts := append(separator.FindAllStringIndex(mask(line), -1), []int{len(line), len(line)})
	var (
		all                []instruction
		verb, place, joint string // what the clause in hand takes from the one before
		from, pieces       int
	)
	for i, cut := range cuts {
		clause := tidy(line[from:cut[0]])
		if clause == "" || courtesy.ReplaceAllString(clause+" ", "") == "" && i+1 < len(cuts) {
			from = cut[1]
			continue
		}
		in, sep := understand(verb+clause+place), line[cut[0]:cut[1]]
		nextVerb := ""
		if pieces++; i+1 < len(cuts) && pieces < maxPieces {
			next := tidy(line[cut[1]:cuts[i+1][0]])
			if place == "" && setting.MatchString(clause) && understand(next).kind != unknown {
				place, from = " "+strings.ToLower(clause[:1])+clause[1:], cut[1]
				continue
			}
			var ends bool
			if nextVerb, ends = divides(in, sep, next); !ends {
				continue
			}
		}
		in.joint = joint
		all = append(all, in)
		verb, place, joint, from, pieces = nextVerb, "", "", cut[1], 0
		if !firm.MatchString(sep) {
			joint = sep
		}
	}
	return all
}

// divides reports whether a separator ends the step before it. If the next step
// leaves out its verb, as in "set A to 1 and B to 2", it returns that too.
func divides(before instruction, sep, next string) (verb string, ends bool) {
	after := understand(next)
	standsAlone := proviso.MatchString(next) || aCheck.MatchString(mask(next))
	switch {
	case strings.EqualFold(before.text, "drag"), before.kind == signIn && strings.Contains(strings.ToLower(next), "password") && after.kind == unknown:
		return "", false
	case onlyFinds.MatchString(before.text), before.kind == visit && understand(before.text+sep+next).kind == click:
		return "", false // "find and click Save", "find Save and click it"
	case before.kind == enter && before.first().target == "":
		// A value runs on until its field is named.
		namesField := strings.Contains(mask(next), " into ") && after.kind != enter && after.kind != drag
		return "", !namesField && (after.kind != unknown || standsAlone && !strings.Contains(next, " in "))
	case after.kind != unknown, standsAlone, strings.Contains(sep, "but"):
		return "", true
	case slices.Contains([]kind{enter, set, choose}, before.kind) && before.first().target != "":
		verb, _, _ = strings.Cut(before.text, " ")
		if sibling := understand(verb + " " + next); sibling.kind == before.kind && sibling.first().target != "" {
			return verb + " ", true
		}
	}
	return "", firm.MatchString(sep) && (sep != ". " || !abbreviation.MatchString(before.text) && !numbered.MatchString(before.text))
}

var onlyFinds = whole(finds)

// numbered is a step that has come as far as the number of a chapter: "click 5. Lists".
var numbered = whole(`\S+(?: on| to)? [\d.]+`)

func tidy(clause string) string {
	clause = courtesy.ReplaceAllString(strings.TrimSpace(clause), "")
	return clause[:trailing.FindStringIndex(clause)[0]]
}
