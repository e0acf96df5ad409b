package cue

import (
	"strings"
	"testing"
)

func TestNotation(t *testing.T) {
	for _, tc := range []struct{ phrases, found, missed string }{
		{"rather not, pass", "id rather not|ill pass on it", "rather|my password"},
		{"go (ahead|for it)", "go ahead|just go for it", "go|go for"},
		{"not [quite|yet] ready", "not ready|not quite ready", "not quite yet ready|notready"},
		{"^[oh] [well] yes", "yes|oh yes|well yes|oh well yes", "i said yes|well oh yes"},
		{"done [it|that]$", "done|all done that", "done nothing"},
		{"ill [just|go]... ask", "ill ask|ill just go ask", "ill not ask"},
		{"problems?, no+", "problem|problems|nooo", "problematic|n"},
		{"fail*", "fail|it failed", "unfailing"},
		{"too _, not _ly", "too dear|not really", "me too|not ly"},
		{"{negator} ready", "never ready|isnt ready", "is ready"},
		{"([im] afraid|of course) not", "afraid not|of course not", "im not"},
	} {
		c := anyOf(tc.phrases)
		for want, texts := range map[bool]string{true: tc.found, false: tc.missed} {
			for text := range strings.SplitSeq(texts, "|") {
				searches := []string{text, text} // the second is answered from memory
				if !strings.Contains(tc.phrases, "^") {
					searches = append(searches, strings.Repeat("x ", longestRemembered)+text)
				}
				for _, text := range searches {
					if c.In(text) != want {
						t.Errorf("%q in %q: want %v", tc.phrases, text, want)
					}
				}
			}
		}
	}
}

func TestNothingButAllowsCourtesies(t *testing.T) {
	for text, want := range map[string]bool{"yes": true, "oh yes yes please": true, "please": false, "yes a refund": false} {
		if BareYes.In(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestCutAndReplace(t *testing.T) {
	if before, after, _ := Offer.Cut("so would you like me to book it"); before != "so " || after != " book it" {
		t.Errorf("cut into %q and %q", before, after)
	}
	if got := FalseAlarm.Replace("no problem and why not", "fine"); got != "fine and fine" {
		t.Errorf("replaced to %q", got)
	}
}
