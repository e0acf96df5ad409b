package local

import (
	"testing"

	"github.com/turnout/turnout"
)

func TestRespell(t *testing.T) {
	d := open(t, t.TempDir())
	c, _ := asChoice(turn([]turnout.Option{described("a", "", "reset my password", "change the card")}, "", ""), turnout.Content{})
	l, err := d.learn(t.Context(), c, d.reader)
	must(t, err)
	for text, want := range map[string]string{
		"Rset my pasword, chnage the carrd": "reset my password, change the card",
		"my cart has a charge":              "my cart has a charge", // words in their own right
		"ask Mr Chanje about the zygote":    "ask Mr Chanje about the zygote",
	} {
		if got := d.reader.respell(l, text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
