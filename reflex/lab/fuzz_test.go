package lab_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/turnout/turnout/reflex/lab"
)

func seedWith(f *testing.F, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(text)
}

// A scenario that loads is within the limits, and can be kept in a log.
func FuzzParseScenario(f *testing.F) {
	seedWith(f, "../../examples/lab/gate.yaml")
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := lab.ParseScenario("a.yaml", text)
		if err != nil {
			return
		}
		if _, err := json.Marshal(s); err != nil || len(s.Objects)+s.Asteroids > lab.MaxObjects {
			t.Fatalf("took %+v: %v", s, err)
		}
	})
}

// A log that loads can be replayed and inspected, and neither changes it.
func FuzzParseLog(f *testing.F) {
	seedWith(f, "../../internal/fixtures/testdata/2-qa-and-lab/mission.json")
	f.Fuzz(func(t *testing.T, text []byte) {
		log, err := lab.ParseLog("a.json", text)
		if err != nil {
			return
		}
		before, _ := json.Marshal(log)
		_ = log.Replay(func(*lab.World) {}) // an edited log seldom comes to its end
		_, _ = log.Inspect(len(log.Rounds)-1, 0)
		if after, _ := json.Marshal(log); !bytes.Equal(before, after) {
			t.Fatalf("the log became %s", after)
		}
	})
}
