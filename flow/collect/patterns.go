package collect

import (
	"slices"
	"strings"

	"maps"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

// Patterns returns the patterns, word tables and wording that [Read] works from, to be encoded
// as JSON for an exported project. Past a leading (?i), each pattern means the same in JavaScript.
func Patterns() any {
	return struct {
		Shapes        span.Shapes        `json:"shapes"`
		DateShapes    span.Shapes        `json:"dateShapes"`
		Cues          cueSet             `json:"cues"`
		Numbers       map[string]float64 `json:"numbers"`
		Days          map[string]int     `json:"days"`
		Months        []string           `json:"months"`
		Weekdays      []string           `json:"weekdays"`
		Wording       phrasing           `json:"wording"`
		MaxLength     int                `json:"maxLength"`
		MaxCandidates int                `json:"maxCandidates"`
		MaxPeriod     int                `json:"maxPeriod"`
		MaxShift      int                `json:"maxShift"`
	}{span.Spoken, dateShapes, cues, numbers, days, months, weekdays, wording, maxLength, maxCandidates, maxPeriod, maxShift}
}

// A cueSet holds the English that changes how a value is read. All but Space see lower-case text.
type cueSet struct {
	Space   *lazy.Regexp `json:"space"`
	Word    *lazy.Regexp `json:"word"`
	Filler  *lazy.Regexp `json:"filler"`  // a word that says nothing of what a value is
	Clause  *lazy.Regexp `json:"clause"`  // what parts two clauses
	Anchors *lazy.Regexp `json:"anchors"` // of a field's pattern, which is sought inside a message

	GluedBefore *lazy.Regexp `json:"gluedBefore"` // the span is part of something longer
	GluedAfter  *lazy.Regexp `json:"gluedAfter"`
	Negation    *lazy.Regexp `json:"negation"`
	Complaint   *lazy.Regexp `json:"complaint"` // a negation that is not of the value: "I never got B-77"
	Rejection   *lazy.Regexp `json:"rejection"` // a negation after the value
	VagueBefore *lazy.Regexp `json:"vagueBefore"`
	VagueAfter  *lazy.Regexp `json:"vagueAfter"`
	Either      *lazy.Regexp `json:"either"` // what joins alternatives
	Range       *lazy.Regexp `json:"range"`
	Inquiry     *lazy.Regexp `json:"inquiry"`   // the clause asks about the value
	Reference   *lazy.Regexp `json:"reference"` // digits after this identify something
	Counted     *lazy.Regexp `json:"counted"`   // what any number may count
	Correction  *lazy.Regexp `json:"correction"`
	Evasion     *lazy.Regexp `json:"evasion"` // no answer to an open question
	Preamble    *lazy.Regexp `json:"preamble"`

	Headcount   *lazy.Regexp `json:"headcount"`   // the words of a field that counts people
	PartyBefore *lazy.Regexp `json:"partyBefore"` // the number is of people
	PartyAfter  *lazy.Regexp `json:"partyAfter"`

	Past      *lazy.Regexp `json:"past"`
	NeedsYear *lazy.Regexp `json:"needsYear"`
	Relative  *lazy.Regexp `json:"relative"`  // the date is counted in days or weeks
	Period    *lazy.Regexp `json:"period"`    // such a date that can be read: its count and its unit
	DayAlone  *lazy.Regexp `json:"dayAlone"`  // a day with no month
	BeforeDay *lazy.Regexp `json:"beforeDay"` // an ordinal after this is surely a day
	AfterDay  *lazy.Regexp `json:"afterDay"`  // an ordinal before anything else ranks it
	OtherTime *lazy.Regexp `json:"otherTime"` // what such a day may belong to

	Email        *lazy.Regexp `json:"email"` // as the application may supply one
	Numeral      *lazy.Regexp `json:"numeral"`
	PointDecimal *lazy.Regexp `json:"pointDecimal"`
	CommaDecimal *lazy.Regexp `json:"commaDecimal"`
}

var re = lazy.Compile

// The parts that several patterns share.
const (
	people   = `(?:people|persons?|guests?|diners?|covers|passengers?|travell?ers?|attendees?|visitors?|pax)`
	weekday  = `(?:mon|tues|wednes|thurs|fri|satur|sun)day`
	dayAlone = `(?:` + weekday + `,? )?(?:the )?\d{1,2}(?:st|nd|rd|th)`
)

var (
	numberWord = `(?:` + strings.Join(slices.Sorted(maps.Keys(numbers)), "|") + `)\b`
	count      = `(?:\d+|a|` + numberWord + `(?:(?:[ -]| and )` + numberWord + `)*)`
	period     = `(?:` + count + ` (?:week|month|year)s?,? (?:and )?)?` + count + ` (?:day|week)s?`
)

// dateShapes are those of any message and two that only a date is read from, which
// come after whole dates and before weekdays and numbers. A period is cut with all
// that qualifies it, as in "in 2 weeks on Friday", so that it can be refused.
var dateShapes = slices.Insert(slices.Clone(span.Spoken), 1+slices.IndexFunc(span.Spoken, func(s span.Shape) bool { return s.Kind == span.Date }),
	span.Shape{Kind: span.Date, Pattern: re(`(?i)\b(?:` + weekday + `,? )?(?:in ` + period + `(?: (?:from|after|before|of) \w+| early| earlier| later)?|` +
		period + ` (?:ago|from now|from today))(?:,? on ` + weekday + `)?\b`)},
	span.Shape{Kind: span.Date, Pattern: re(`(?i)\b` + dayAlone + `\b`)},
)

var cues = cueSet{
	Space: re(`[\t\n\f\r\p{Z}]+`),
	Word:  re(`[\p{L}\d]+(?:'\p{L}+)?`),
	Filler: re(`^(?:|a|an|the|is|are|was|be|it|it's|its|that|that's|this|i|i'm|i'd|i'll|we|we're|me|us|my|our|you|your|of|for|to|from|in|on|at|by|with|` +
		`and|or|so|then|will|would|should|can|do|have|want|need|like|use|make|let's|what|which|how|many|much|please|thanks|thank|yes|no|ok|okay|oh|just|only|now|actually|instead|exactly)$`),
	Clause:  re(`[,;!?]|\.(?: |$)| - |—|\b(?:but|and|because|so)\b`),
	Anchors: re(`^(?:\(\?i\))?\^?|\$$`),

	GluedBefore: re(`(?:[\p{L}\d_@]|[\p{L}\d]['/-]|\d[.,:])$`),
	GluedAfter:  re(`^(?:[\p{L}\d_@%]|[.,:/-]\d|-\p{L})`),
	Negation: re(`\b(?:not|never|cannot|dont|cant|wont|isnt|no longer|neither|nor|without|except|instead of|(?:rather|other) than)\b|n't\b|` +
		`\b(?:chang|mov|switch)\w* .*\bfrom $|\b(?:old|wrong|previous)\b`),
	Complaint: re(`(?:not|never|n't) (?:yet )?(?:receiv|get|got|find|track|arriv)\w*`),
	Rejection: re(`^ (?:(?:is|was) (?:wrong|incorrect|out|bad|too|no good|a mistake|a typo)|(?:is|was|does|do|will|wo|would|ca|can) ?(?:not|n'?t) ` +
		`(?:it|right|correct|work|suit|fit|good|ok|okay|possible|mine|my|what|the|valid|enough)|no longer)\b`),
	VagueBefore: re(`\b(?:than|under|over|least|most|up to|before|after|between|half(?: an?| of)?|quarter(?: of)?|minus|negative|point|few|couple(?: of)?|several|every|(?:days?|weeks?|months?) from)(?: the)? $`),
	VagueAfter: re(`^[ -](?:and a (?:half|quarter)|(?:and )?\S+ (?:cents?|pence)|cents?|pence|percent|k|grand|point|or (?:more|less|so)|(?:of )?(?:next|last) (?:week|month|year)|` +
		`after next|week\b.?$|the \d+\w*|first|second|third|(?:four|fif|six|seven|eigh|nin)th)\b`),
	Either:     re(`^,? (?:or|nor) (?:(?:maybe|on|a|the) )?$`),
	Range:      re(`^ ?(?:to|[-–/x]) ?$`),
	Inquiry:    re(`^ ?(?:(?:what|how|why|when|which)(?:'s| is| are| was| do| does| much| many| time)|is|are|do (?:you|i|we)|does)\b`),
	Reference:  re(`\b(?:order|invoice|ticket|account|booking|reference|ref|id|code|card|room|flight|zip)(?: (?:number|no|id))?(?: is| was|:)? $`),
	Counted:    re(`^(?:people|persons?|items?|units?|pieces?)$`),
	Correction: re(`\b(?:actually|instead|meant?|correction|typo|oops|rather|make (?:it|that)|(?:change|move|switch|update) (?:it|that|to|from|the|my)|should (?:be|have been))\b|^(?:no|nope|sorry|wait)\b[,.!]? (?:it|that|the|my|use|\S+$)|^(?:yes|yeah|ok|okay|sure|right)\b.*\bbut\b`),
	Evasion:    re(`\?$|^[^\p{L}\d]*$|^(?:(?:i )?(?:don'?t|do not) know|(?:i'm )?not sure|no idea|never ?mind|cancel|stop|wait|hold on|one moment|hi|hello|help)[.!]*$`),
	Preamble:   re(`(?i)^(?:my|the|our) (?:\w+ )?(\w+) is (.+?)\.?$`),

	Headcount:   re(`^(?:(?:number|num|no|total) ?(?:of ?)?)?(?:` + people + `|party|head)(?: ?(?:count|size))?$|^(?:group|table) ?size$|\b(?:how many|number of) ` + people + `$`),
	PartyBefore: re(`\b(?:(?:table|room) for|(?:party|group|family) of|we are|we're|we(?: will|'ll) be) $`),
	PartyAfter:  re(`^ (?:` + people + `|of us)\b`),

	Past:      re(`\b(?:was|were|did|since|bought|paid|sent|got|came|left|(?:order|purchas|plac|arriv|receiv|deliver|charg|happen|start|shipp)ed)\b`),
	NeedsYear: re(`born|birth|\bdob\b`),
	Relative:  re(` (?:day|week)s?\b`),
	Period:    re(`^(?:in )?(` + count + `) (day|week)s?(?: ago| from now| from today)?$`),
	DayAlone:  re(`^` + dayAlone + `$`),
	BeforeDay: re(`\b(?:on|for) $`),
	AfterDay: re(`^(?:$|[^ ]| [^a-z]| (?:at|around|in|to|until|till|for|with|as|please|thanks?|then|instead|is|isn't|was|works?|suits?|would|will|won't|does|doesn't|` +
		`if|or|nor|and|but|not|because|so|i|we|it)\b)`),
	OtherTime: re(`\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|` +
		`(?:in|of|for) may|(?:week|month|year)s?)\b|\bmay(?:$|[^ a-z]| \d| the)|\d(?:st|nd|rd|th)? may\b|\d[/.-]\d+[/.-]\d`),

	Email:        re(`^[^@ ]+@[^@ ]+\.[^@ .]+$`),
	Numeral:      re(`\.?\d+(?:[.,]\d+)*`),
	PointDecimal: re(`^(?:[1-9]\d{0,2}(?:,\d{3}){1,4}|\d{0,15})(?:\.\d+)?$`),
	CommaDecimal: re(`^(?:[1-9]\d{0,2}(?:\.\d{3}){1,4}|\d{1,15})(?:,\d{1,2})?$`),
}

var (
	numbers = map[string]float64{
		"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
		"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
		"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
		"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
		"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9,
	}
	days     = map[string]int{"day before yesterday": -2, "yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
	months   = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
	weekdays = strings.Fields("sunday monday tuesday wednesday thursday friday saturday")
)

// tidy gives a text single spaces and straight apostrophes, which is all that the patterns know.
func tidy(text string) string {
	return strings.Trim(cues.Space.ReplaceAllString(strings.ReplaceAll(text, "’", "'"), " "), " ")
}

func words(text string) []string { return cues.Word.FindAllString(strings.ToLower(text), -1) }

func filler(word string) bool { return cues.Filler.MatchString(word) }

func onlyFiller(text string) bool {
	return !slices.ContainsFunc(words(text), func(word string) bool { return !filler(word) })
}
