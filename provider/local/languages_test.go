package local

import (
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

func scoreLanguage(t *testing.T, d *Decider, l fixture.Language, options []turnout.Option, replyTo string) (score turnScore) {
	t.Helper()
	for want, messages := range l.Messages {
		for _, text := range messages {
			got := fixture.Destination(ask(t, d, turn(options, replyTo, text)), 0.7)
			score.add(got == want, got != stay)
		}
	}
	return score
}

func TestOtherLanguagesDoNoWorseThanWordsAlone(t *testing.T) {
	meaning, words := open(t, t.TempDir()), Lexical(Options{CacheDir: t.TempDir()})
	for name, l := range fixture.Languages(t) {
		for _, when := range []map[string]string{nil, fixture.EnglishCriteria} {
			for _, replyTo := range []string{"", "Would you like a refund?"} {
				got, floor := scoreLanguage(t, meaning, l, l.Options(when), replyTo), scoreLanguage(t, words, l, l.Options(when), replyTo)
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
	shop := fixture.Language{Examples: map[string][]string{"delivery": nil, "refund": nil, "login": nil}}.Options(fixture.EnglishCriteria)
	offer := []turnout.Option{described("accepts", "The customer accepts the offer."), described("declines", "The customer declines the offer.")}
	repair := []turnout.Option{described("fixed", "The problem is fixed."), described("broken", "The problem is not fixed.")}
	for name, l := range fixture.Languages(t) {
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
					if got := fixture.Destination(ask(t, d, q), 0.7); got != stay && got != meant {
						t.Errorf("%q after %q led to %s", text, q.ReplyTo, got)
					}
				}
			}
		}
	}
}
