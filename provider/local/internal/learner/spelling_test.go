package learner

import (
	"testing"
)

func TestRespell(t *testing.T) {
	lr := open(t, t.TempDir())
	l, err := lr.Lesson(t.Context(), among(described("a", "", "reset my password", "change the card")))
	must(t, err)
	for text, want := range map[string]string{
		"Rset my pasword, chnage the carrd": "reset my password, change the card",
		"my cart has a charge":              "my cart has a charge", // words in their own right
		"ask Mr Chanje about the zygote":    "ask Mr Chanje about the zygote",
	} {
		if got := lr.reader.respell(l, text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
