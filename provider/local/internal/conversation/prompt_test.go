package conversation

import "testing"

func TestReadPrompt(t *testing.T) {
	for reply, want := range map[string]prompt{
		"":                                 {kind: openPrompt},
		"Hello. How can I help?":           {kind: openPrompt, point: "how can i help"},
		"Card or cash?":                    {kind: eitherOr, point: "card or cash"},
		"It is 2.50. Shall I book it?":     {kind: offer, point: "book it"},
		"Is that right?":                   {kind: offer, point: "that right", verifies: true},
		"Tell me if you want a receipt.":   {kind: offer, point: "a receipt"},
		"Just to check, does it work now?": {kind: check, point: "it work now"},
		"Is it still broken?":              {kind: check, point: "it still broken", yesIsBad: true},
		"Don't you smoke?":                 {kind: enquiry, point: "smoke", negated: true},
		"Restart it.":                      {kind: instruction, point: "restart it"},
		"Anything else?":                   {kind: lastCall, point: "anything else"},
	} {
		if got := readPrompt(reply); got != want {
			t.Errorf("%q: got %+v, want %+v", reply, got, want)
		}
	}
}
