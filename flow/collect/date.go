package collect

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/span"
)

const (
	// maxPeriod is the most days or weeks that anybody counts a date in.
	maxPeriod = 999
	// maxShift is the most days by which "the 15th" moves a known date within its
	// month. Beyond it, the 15th of a neighbouring month may be as near.
	maxShift = 14
)

// cutDates cuts by shapes of its own, so that the 3 of "in 3 days" stays a number to other fields.
func (r *Reading) cutDates(w Want) []candidate {
	var found []candidate
	for _, m := range find(dateShapes, r.message) {
		if m.Kind != span.Date {
			continue
		}
		c, text := candidate{mention: m}, strings.ToLower(m.Text)
		context := m.lead + " " + w.terms()
		d := dating{
			today: time.Date(r.now.Year(), r.now.Month(), r.now.Day(), 0, 0, 0, 0, time.UTC),
			past:  cues.Past.MatchString(context), needsYear: cues.NeedsYear.MatchString(context),
		}
		if cues.DayAlone.MatchString(text) {
			c.bare = weekdayIn(text) < 0 && !cues.BeforeDay.MatchString(m.lead) // "the 2nd" may be a pick from a list
			if !r.monthInQuestion(w) {
				c.value = d.dayAlone(text, w.Known)
			}
		} else {
			c.value = d.read(text)
		}
		found = append(found, c)
	}
	return found
}

// monthInQuestion reports whether the conversation speaks of a time that a day
// with no month may belong to, other than the wanted date itself.
func (r *Reading) monthInQuestion(w Want) bool {
	if cues.OtherTime.MatchString(strings.ToLower(r.message)) {
		return true
	}
	isKnownDate := func(s *slot) bool { return s.Type == typeDate && s.Known != nil }
	return w.Known == nil && (cues.OtherTime.MatchString(strings.ToLower(r.replyTo)) || slices.ContainsFunc(r.slots, isKnownDate))
}

// A dating is what settles the parts of a date that go unsaid. Its methods take a span's
// lower-case text, and return a date like "2027-03-14", or nil if it has none or could have two.
type dating struct {
	today     time.Time
	past      bool // it is told in the past tense
	needsYear bool // it may lie years back, as a birth does
}

func (d dating) fromToday(days int) any { return d.today.AddDate(0, 0, days).Format(time.DateOnly) }

func (d dating) read(text string) any {
	if offset, ok := days[text]; ok {
		return d.fromToday(offset)
	}
	if cues.Relative.MatchString(text) {
		return d.period(text)
	}
	if len(numeralsIn(text)) == 0 {
		return d.nearWeekday(text)
	}
	return d.calendarDay(text)
}

// period reads "in 3 days" and "two weeks ago". In the past tense, "in 3 days" is how long something took.
func (d dating) period(text string) any {
	parts := cues.Period.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	count, unit, ago := parts[1], parts[2], strings.HasSuffix(text, " ago")
	if count == "a" {
		count = "1"
	}
	n, ok := number(count).(float64)
	if !ok || n > maxPeriod || d.past && !ago {
		return nil
	}
	if unit == "week" {
		n *= 7
	}
	if ago {
		n = -n
	}
	return d.fromToday(int(n))
}

// nearWeekday reads "Friday", "last Friday" and the like. People differ on "Friday" said on a
// Friday, and on "next Friday" while this week still has one, so those have no value.
func (d dating) nearWeekday(text string) any {
	first := words(text)[0]
	ahead := (weekdayIn(text) - int(d.today.Weekday()) + 7) % 7
	leftInWeek := (7 - int(d.today.Weekday())) % 7
	switch {
	case first == "next" && ahead == 0:
		ahead = 7
	case first == "next" && ahead <= leftInWeek, ahead == 0 && first != "this" && first != "last":
		return nil
	case first == "last", d.past && first != "next" && ahead > 0:
		ahead -= 7
	}
	return d.fromToday(ahead)
}

// calendarDay reads a day with its month. With no year it is the next such day or, in the past tense, the last.
func (d dating) calendarDay(text string) any {
	month := 0
	for _, word := range words(text) {
		month = max(month, 1+slices.Index(months, word[:min(3, len(word))]))
	}
	var year, day int
	switch n := numeralsIn(text); {
	case len(n) == 1 && d.needsYear:
		return nil
	case len(n) == 1:
		year, day = d.today.Year()+d.wrap((month-int(d.today.Month()))*100+n[0]-d.today.Day()), n[0]
	case len(n) == 2:
		year, day = n[1], n[0]
	case n[0] > 31:
		year, month, day = n[0], n[1], n[2]
	case n[0] == n[1] || max(n[0], n[1]) > 12:
		year, month, day = n[2], min(n[0], n[1]), max(n[0], n[1])
	}
	return realDay(year, month, day, weekdayIn(text))
}

// dayAlone reads "the 15th": in the month of the known date that it corrects, and
// otherwise as the next such day or, in the past tense, the last.
func (d dating) dayAlone(text string, known any) any {
	day := numeralsIn(text)[0]
	month := d.today.AddDate(0, d.wrap(day-d.today.Day()), 1-d.today.Day())
	if known, isKnown := known.(string); isKnown {
		old, err := time.Parse(time.DateOnly, known)
		shift := day - old.Day()
		if err != nil || max(shift, -shift) > maxShift || old.Before(d.today) != old.AddDate(0, 0, shift).Before(d.today) {
			return nil
		}
		month = old
	} else if d.needsYear || day == d.today.Day() {
		return nil
	}
	return realDay(month.Year(), int(month.Month()), day, weekdayIn(text))
}

// wrap returns the years or months to add to a day that lies so far ahead in the
// present one, to put it on the side of today that the tense says.
func (d dating) wrap(ahead int) int {
	switch {
	case d.past && ahead > 0:
		return -1
	case !d.past && ahead < 0:
		return 1
	}
	return 0
}

// realDay returns a date if the calendar has it, and on that weekday unless it is -1.
func realDay(year, month, day, weekday int) any {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < 1000 || int(date.Month()) != month || date.Day() != day || weekday >= 0 && int(date.Weekday()) != weekday {
		return nil
	}
	return date.Format(time.DateOnly)
}

func isoDate(text string) any {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return nil
	}
	return text
}

// weekdayIn returns the [time.Weekday] that text names, or -1.
func weekdayIn(text string) int {
	return slices.IndexFunc(weekdays, func(name string) bool { return strings.Contains(text, name) })
}

func numeralsIn(text string) (numerals []int) {
	for _, word := range words(text) {
		if n, err := strconv.Atoi(strings.TrimRight(word, "stndrh")); err == nil {
			numerals = append(numerals, n)
		}
	}
	return numerals
}
