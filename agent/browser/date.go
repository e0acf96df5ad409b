package browser

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/lazy"
)

// dateLayouts are the forms in which inputs hold their values, by type.
var dateLayouts = map[string]string{"date": time.DateOnly, "month": "2006-01", "time": "15:04", "datetime-local": "2006-01-02T15:04", "week": "2006-W01"}

var (
	clockTime = lazy.Compile(`(?:^|[ t,])(\d{1,2}(?::\d\d){1,2}(?: ?[ap]m)?|\d{1,2}(?:\.\d\d)? ?[ap]m)$`)
	isoWeek   = lazy.Compile(`^\d{4}-w\d\d$`)
	dateNoise = lazy.Compile(`\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|the|of|at|on)\b|(\d)(?:st|nd|rd|th)\b|[-/.,年月日]`)
	spoken    = strings.NewReplacer("a.m.", "am", "p.m.", "pm", "noon", "12:00", "midnight", "0:00", "september", "sep", "sept", "sep")

	clockLayouts = []string{"15:04", "15:04:05", "3:04pm", "3:04:05pm", "3.04pm", "3pm"}
	dayLayouts   = []string{"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2006 January 2", "20060102"}
	monthLayouts = []string{"2006 1", "1 2006", "Jan 2006", "January 2006"}
)

// formatDate turns a date or time, as a person would write it, into the value of
// an input of the given type. The page's locale settles whether day or month comes first.
func formatDate(text, kind, locale string) (string, error) {
	rest := spoken.Replace(strings.ToLower(clip.OneLine(text)))
	if kind == "week" && isoWeek.MatchString(rest) {
		return strings.ToUpper(rest), nil
	}
	var clock time.Time
	hasClock := false
	if match := clockTime.FindStringSubmatch(rest); match != nil {
		clock, hasClock = parseAny(strings.ReplaceAll(match[1], " ", ""), clockLayouts)
		rest = strings.TrimSuffix(rest, match[0])
	}
	layout := dateLayouts[kind]
	if needsClock := strings.HasSuffix(layout, ":04"); needsClock && !hasClock {
		return "", fmt.Errorf("%q has no time of day, such as 14:30 or 2:30 pm", text)
	} else if needsClock && clock.Second() != 0 {
		layout += ":05"
	}
	if kind == "time" {
		return clock.Format(layout), nil
	}

	dotted := strings.Count(rest, ".") == 2
	rest = strings.Join(strings.Fields(dateNoise.ReplaceAllString(rest, "$1 ")), " ")
	day, ok := parseAny(rest, dayLayouts)
	if !ok && kind == "month" {
		day, ok = parseAny(rest, monthLayouts)
	}
	if !ok {
		dayFirst, canDay := parseAny(rest, []string{"2 1 2006"})
		monthFirst, canMonth := parseAny(rest, []string{"1 2 2006"})
		language, region, _ := strings.Cut(strings.ToLower(locale), "-")
		switch {
		case !canDay && !canMonth:
			return "", fmt.Errorf("%q is not a date with its year, such as 2027-03-14 or 14 March 2027", text)
		case !canDay || canMonth && !dotted && (region == "us" || region == "ph"):
			day = monthFirst
		case !canMonth || dotted || dayFirst.Equal(monthFirst) || !ambivalent(language, region):
			day = dayFirst
		default:
			return "", fmt.Errorf("%q may be %s or %s; write the month's name", text, dayFirst.Format("2 January"), monthFirst.Format("2 January"))
		}
	}
	if kind == "week" {
		year, week := day.ISOWeek()
		return fmt.Sprintf("%d-W%02d", year, week), nil
	}
	return time.Date(day.Year(), day.Month(), day.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, time.UTC).Format(layout), nil
}

// ambivalent reports whether a locale leaves open which of day and month comes first.
func ambivalent(language, region string) bool {
	return language == "en" && (region == "" || region == "ca") || slices.Contains([]string{"", "zh", "ja", "ko", "hu"}, language)
}

func parseAny(text string, layouts []string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
