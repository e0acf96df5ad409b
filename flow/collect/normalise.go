package collect

import (
	"math"
	"strconv"
	"strings"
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

func email(text string) any {
	if !cues.Email.MatchString(text) {
		return nil
	}
	return text
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
