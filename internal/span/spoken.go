package span

import "github.com/turnout/turnout/internal/lazy"

const (
	weekday    = `(?:mon|tues|wednes|thurs|fri|satur|sun)day\b`
	scale      = `hundred|thousand|million|billion|dozen`
	numberWord = `(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|` +
		`(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|` + scale + `)\b`
	inWords = `\b(?:a (?:` + scale + `)\b|` + numberWord + `)(?:(?:[ -]| and )` + numberWord + `)*`
	numeral = `(?:(?:\b` + digits + `|\B\.\d+)(?: (?:` + scale + `)\b)?|` + inWords + `)`
	year    = `(?:,? \d{4}\b)?`
)

// Spoken are the shapes of a message in a conversation, which has numbers in words and
// dates such as "tomorrow". They are cut generously, so that whoever reads a span sees all
// of it and can refuse it. Past its leading (?i), each pattern means the same in JavaScript.
var Spoken = Shapes{
	anyCase(Email, email),
	anyCase(URL, url),
	anyCase(Date, `\b(?:`+weekday+`,? (?:the )?)?(?:\d{4}[/.-]\d{1,2}[/.-]\d{1,2}\b|\d{1,2}[/.-]\d{1,2}[/.-]\d{4}\b|\d{1,2}/\d{1,2}/\d{2}\b|`+
		day+`(?: of)? `+month+year+`|`+month+`\.? (?:the )?`+day+year+`)`),
	anyCase(Date, `\b(?:day after tomorrow|day before yesterday|today|tonight|tomorrow|yesterday|(?:(?:this|next|last) )?`+weekday+`)\b`),
	anyCase(Time, clock+`|`+numeral+` o'clock`),
	anyCase(Code, `#\w+|\b[a-z]+[-_]\d\w*(?:-\w+)*`),
	anyCase(Money, `(?:\B-)?(?:`+numeral+` ?`+currency+`|(?:\p{Sc} ?|\b(?:USD|EUR|GBP|CHF) )-?`+numeral+`|\b`+digits+`(?:\p{Sc}| \p{Sc}\B))`),
	anyCase(Phone, `\+\d(?:[ .()-]{0,2}\d){6,}|(?:\(|\b)\d+(?:[ ()-]{1,2}\d+)*[ ()-]{1,2}\d{2,}\b|\b\d{3}\.\d{3}\.\d{4}\b`),
	anyCase(Phrase, `\b(?:(?:this|that|which|no|any|the(?: \w+)?) one|one (?:moment|second|sec|minute|more|of|thing|question))\b`),
	anyCase(Number, `(?:\B-)?`+numeral),
}

func anyCase(kind Kind, pattern string) Shape {
	return Shape{Kind: kind, Pattern: lazy.Compile(`(?i)` + pattern)}
}
