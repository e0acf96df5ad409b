package steps

import (
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout/internal/rank"
)

var (
	articles = rank.Words("a an the my your this s")
	// minor words say little about what a phrase names.
	minor = slices.Concat(articles, rank.Words("and at by for from in into is of on or to with"))
	// denials turn a name into its opposite.
	denials = rank.Words("no not t never without undo")
)

// words returns the stems of text without its articles, unless it has no others.
func words(text string) []string {
	all := rank.Words(text)
	if kept := without(all, articles); len(kept) > 0 {
		return kept
	}
	return all
}

// keywords returns the words of text that carry its meaning.
func keywords(text string) []string { return without(rank.Words(text), minor) }

func hasAll(text, wanted []string) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(w string) bool { return !slices.Contains(text, w) })
}

func hasAny(text, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(w string) bool { return slices.Contains(text, w) })
}

// runAt returns where wanted stands in text as consecutive words, or -1.
func runAt(text, wanted []string) int {
	for i := 0; len(wanted) > 0 && i+len(wanted) <= len(text); i++ {
		if slices.Equal(text[i:i+len(wanted)], wanted) {
			return i
		}
	}
	return -1
}

func isNumber(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// synonyms are labels that sites use for one and the same thing.
var synonyms = groups(
	"sign in, log in, login, signin, log on", "sign out, log out, logout, signout, log off", "sign up, register, signup",
	"cart, basket, bag, trolley", "settings, preferences", "delete, remove", "edit, modify", "next, continue, proceed",
	"previous, prev", "help, support", "start, begin", "finish, done", "create, new, add", "photo, picture, image",
	"search, find", "checkout, check out", "username, user name, user id",
	"email, e mail, email address, e mail address", "phone, telephone, tel, phone number, telephone number, mobile",
	"surname, last name, family name, lastname", "forename, first name, given name, firstname",
	"postcode, zip, zip code, postal code, post code", "city, town", "company, organisation, organization",
	"quantity, qty", "color, colour", "repository, repo", "documentation, docs", "birthday, date of birth, birth date, dob",
)

// opposites look alike to a model that compares meanings, and must never stand for each other.
var opposites = wordSets(
	"in, out, up", "on, off", "up, down", "next, previous, back", "first, last", "yes, no", "enable, disable", "show, hide",
	"open, close", "add, remove, delete", "start, stop, end", "accept, approve, allow, reject, decline, deny", "import, export", "upload, download",
	"min, max", "minimum, maximum", "increase, decrease", "ascending, descending", "from, to", "old, new", "public, private",
	"save, cancel, discard, delete", "confirm, cancel", "expand, collapse", "left, right", "small, medium, large", "buy, sell",
	"red, green, blue, yellow, orange, purple, pink, brown, grey, gray, black, white",
	"monday, tuesday, wednesday, thursday, friday, saturday, sunday", "daily, weekly, monthly, yearly, annual",
	"january, february, march, april, may, june, july, august, september, october, november, december",
)

func wordSets(lists ...string) [][]string {
	sets := make([][]string, len(lists))
	for i, list := range lists {
		sets[i] = rank.Words(list)
	}
	return sets
}

// groups cuts each list into its terms, and each term into its words.
func groups(lists ...string) [][][]string {
	all := make([][][]string, len(lists))
	for i, list := range lists {
		for member := range strings.SplitSeq(list, ", ") {
			all[i] = append(all[i], rank.Words(member))
		}
	}
	return all
}

// spellings returns text, and text with one term swapped for each of its synonyms.
func spellings(text []string) [][]string {
	all := [][]string{text}
	for _, group := range synonyms {
		for _, term := range group {
			if at := runAt(text, term); at >= 0 {
				for _, other := range group {
					all = append(all, slices.Concat(text[:at], other, text[at+len(term):]))
				}
			}
		}
	}
	return all
}

// contradicts reports whether a name says the opposite of a phrase.
func contradicts(phrase, name []string) bool {
	if hasAny(phrase, denials) != hasAny(name, denials) {
		return true
	}
	ours, theirs := without(phrase, name), without(name, phrase)
	if slices.ContainsFunc(opposites, func(set []string) bool { return hasAny(ours, set) && hasAny(theirs, set) }) {
		return true
	}
	undoes := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(w string) bool { return hasAny(b, []string{"un" + w, "de" + w, "dis" + w, "in" + w}) })
	}
	return undoes(ours, theirs) || undoes(theirs, ours)
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func without(all, unwanted []string) []string {
	return filter(all, func(s string) bool { return !slices.Contains(unwanted, s) })
}
