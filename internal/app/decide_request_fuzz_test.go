package app_test

import (
	"encoding/json"
	"testing"

	"github.com/turnout/turnout/internal/app"
)

// A request that is taken has a question, and may be passed on to another host as it was understood.
func FuzzParseDecision(f *testing.F) {
	f.Add([]byte(`{"model":"jev","state":{"a":[1]},"questions":{"c":{"type":"choice","instructions":"i","criteria":{"no":null,"007":{"x":1}}},` +
		`"n":{"type":"noul","criteria":{"true":"t"}},"s":{"type":"score","criteria":["low","high"]}}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		req, err := app.ParseDecision(body)
		if err != nil {
			return
		}
		passed, err := json.Marshal(req)
		if err != nil || len(req.Questions) == 0 {
			t.Fatalf("took %+v: %v", req, err)
		}
		again, err := app.ParseDecision(passed)
		if err != nil || len(again.Questions) != len(req.Questions) {
			t.Fatalf("passed on %s: %v", passed, err)
		}
	})
}
