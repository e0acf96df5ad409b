package collect

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Each function here returns the value of a span's lower-case text, or nil if it has none or could have two.

// number reads digits in either convention, or words. "1.200" fits both conventions, and so has no value.
func number(text string) any {
	numeral := cues.Numeral.FindString(text)
	if numeral == "" {
		return numberInWords(words(text))
	}
	sign := 1.0
	if strings.Contains(text, "-") {
		sign = -1
	}
	switch point, comma := cues.PointDecimal.MatchString(numeral), cues.CommaDecimal.MatchString(numeral); {
	case point && comma && strings.Contains(numeral, "."), !point && !comma:
		return nil
	case point:
		numeral = strings.ReplaceAll(numeral, ",", "")
	default:
		numeral = strings.NewReplacer(".", "", ",", ".").Replace(numeral)
	}
	n, err := strconv.ParseFloat(numeral, 64)
	if err != nil {
		return nil
	}
	for _, word := range words(text) {
		if scale, ok := numbers[word]; ok {
			n = math.Round(n*scale*100) / 100
		}
	}
	return sign * n
}

// numberInWords refuses a run that is not one number, such as "two fifty" or "two and three".
func numberInWords(run []string) any {
	var total, group float64
	room := 100.0 // the next word must be worth less
	for _, word := range run {
		n, ok := numbers[word]
		switch {
		case word == "and" && room < 100:
			return nil
		case !ok:
		case n >= 1000:
			total, group, room = total+max(group, 1)*n, 0, 100
		case n == 100 || word == "dozen":
			group, room = max(group, 1)*n, 100
		case n >= room:
			return nil
		case n >= 20:
			group, room = group+n, 10
		default:
			group, room = group+n, 0
		}
	}
	return total + group
}

// A whole phone number has this many digits, by E.164 at the most.
const minPhoneDigits, maxPhoneDigits = 7, 15

// phone keeps the digits and a leading plus.
func phone(text string) any {
	digits := strings.Join(words(strings.Replace(text, "(0)", "", 1)), "")
	if !allDigits(digits) || len(digits) < minPhoneDigits || len(digits) > maxPhoneDigits {
		return nil
	}
	if text[0] == '+' {
		return "+" + digits
	}
	return digits
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// date reads a day. One with no year is the next such day, or the last if the context is in the past tense.
func date(text, context string, now time.Time) any {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	if offset, ok := days[text]; ok {
		return today.AddDate(0, 0, offset).Format(time.DateOnly)
	}
	var parts []int
	month, weekday, past := 0, -1, cues.Past.MatchString(context)
	for _, word := range words(text) {
		if n, err := strconv.Atoi(strings.TrimRight(word, "stndrh")); err == nil {
			parts = append(parts, n)
		}
		weekday = max(weekday, slices.Index(weekdays, word))
		month = max(month, 1+slices.Index(months, word[:min(3, len(word))]))
	}
	var y, d int
	switch {
	case len(parts) == 0:
		return nearWeekday(words(text)[0], weekday, past, today)
	case len(parts) == 1 && !cues.NeedsYear.MatchString(context):
		y, d = today.Year(), parts[0]
		if ahead := (month-int(today.Month()))*100 + d - today.Day(); past && ahead > 0 {
			y--
		} else if !past && ahead < 0 {
			y++
		}
	case len(parts) == 1:
		return nil
	case len(parts) == 2:
		y, d = parts[1], parts[0]
	case parts[0] > 31:
		y, month, d = parts[0], parts[1], parts[2]
	case parts[0] == parts[1] || max(parts[0], parts[1]) > 12:
		y, month, d = parts[2], min(parts[0], parts[1]), max(parts[0], parts[1])
	}
	day := time.Date(y, time.Month(month), d, 0, 0, 0, 0, time.UTC)
	if y < 1000 || int(day.Month()) != month || day.Day() != d || weekday >= 0 && int(day.Weekday()) != weekday {
		return nil
	}
	return day.Format(time.DateOnly)
}

// nearWeekday reads "Friday", "last Friday" and the like. People differ on "Friday" said on a
// Friday, and on "next Friday" while this week still has one, so those have no value.
func nearWeekday(first string, weekday int, past bool, today time.Time) any {
	ahead := (weekday - int(today.Weekday()) + 7) % 7
	leftInWeek := (7 - int(today.Weekday())) % 7
	switch {
	case first == "next" && ahead == 0:
		ahead = 7
	case first == "next" && ahead <= leftInWeek, ahead == 0 && first != "this" && first != "last":
		return nil
	case first == "last", past && first != "next" && ahead > 0:
		ahead -= 7
	}
	return today.AddDate(0, 0, ahead).Format(time.DateOnly)
}
