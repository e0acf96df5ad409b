package local

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/turnout/turnout"
)

type language struct{ Examples, Messages map[string][]string }

func readLanguages(t *testing.T) (languages map[string]language) {
	t.Helper()
	data, err := os.ReadFile("testdata/languages.yaml")
	must(t, err)
	must(t, yaml.Unmarshal(data, &languages))
	return languages
}

// options returns the flow's options, with a description where when has one.
func (l language) options(when map[string]string) (options []turnout.Option) {
	for _, id := range slices.Sorted(maps.Keys(l.Examples)) {
		options = append(options, described(id, when[id], l.Examples[id]...))
	}
	return options
}

func (l language) score(t *testing.T, d *Decider, options []turnout.Option, replyTo string) (score turnScore) {
	t.Helper()
	for want, messages := range l.Messages {
		for _, text := range messages {
			got := destination(ask(t, d, turn(options, replyTo, text)), 0.7)
			score.add(got == want, got != stay)
		}
	}
	return score
}

var englishCriteria = map[string]string{
	"delivery": "The customer asks where a parcel is.",
	"refund":   "The customer wants a refund.",
	"login":    "The customer cannot log in.",
}

func TestOtherLanguagesDoNoWorseThanWordsAlone(t *testing.T) {
	meaning, words := open(t, t.TempDir()), Lexical(Options{CacheDir: t.TempDir()})
	for name, l := range readLanguages(t) {
		for _, when := range []map[string]string{nil, englishCriteria} {
			for _, replyTo := range []string{"", "Would you like a refund?"} {
				got, floor := l.score(t, meaning, l.options(when), replyTo), l.score(t, words, l.options(when), replyTo)
				t.Logf("%s, %d descriptions, after %q: %+v; by words alone %+v", name, len(when), replyTo, got, floor)
				if got.right < floor.right || got.wrongMoves > floor.wrongMoves || 3*got.right < 2*got.turns {
					t.Errorf("%s does worse than words alone, or gets under two thirds right", name)
				}
			}
		}
	}
}

// A foreign message may lead an English flow where it means to go, but nowhere else.
func TestForeignMessagesDoNotMisleadEnglishFlows(t *testing.T) {
	d := open(t, t.TempDir())
	shop := language{Examples: map[string][]string{"delivery": nil, "refund": nil, "login": nil}}.options(englishCriteria)
	offer := []turnout.Option{described("accepts", "The customer accepts the offer."), described("declines", "The customer declines the offer.")}
	repair := []turnout.Option{described("fixed", "The problem is fixed."), described("broken", "The problem is not fixed.")}
	for name, l := range readLanguages(t) {
		if strings.Contains(name, "English") {
			continue
		}
		for meant, messages := range l.Messages {
			for _, text := range slices.Concat(messages, l.Examples[meant]) {
				for _, q := range []turnout.Question{
					turn(shop, "How can I help?", text),
					turn(shop, "Would you like a refund?", text),
					turn(offer, "Shall I add it to your plan?", text),
					turn(repair, "Is it working now?", text),
				} {
					if got := destination(ask(t, d, q), 0.7); got != stay && got != meant {
						t.Errorf("%q after %q led to %s", text, q.ReplyTo, got)
					}
				}
			}
		}
	}
}

// The cues must take nothing from a foreign message that its words alone would get.
func TestEnglishCuesLeaveOtherLanguagesAlone(t *testing.T) {
	for name, l := range readLanguages(t) {
		for _, when := range []map[string]string{nil, englishCriteria} {
			for _, o := range l.options(when) {
				for _, text := range l.Messages[o.ID] {
					if clauses := splitClauses(text); bareKind(text) != notBare || len(expect(o).hear(clauses)) != len(clauses) {
						t.Errorf("%s: %s does not hear %q", name, o.ID, text)
					}
				}
			}
		}
	}
}
