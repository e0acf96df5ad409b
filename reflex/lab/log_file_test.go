package lab_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/reflex/lab"
)

func TestALogFileHoldsItsOutcomeToItsActions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.json")
	must(t, record(t, lab.Setup{Pilot: lab.Random, Seconds: 5}, lab.Options{}).Write(path))
	log, err := lab.ReadLog(path)
	must(t, err)
	must(t, log.Replay(nil))
	if log.Outcome.Arrived++; !errors.Is(log.Replay(nil), lab.ErrDiverged) {
		t.Error("a log may claim an arrival")
	}
}

func TestWhatIsNotALog(t *testing.T) {
	for text, want := range map[string]string{
		`{"cases": []}`:                 "not a mission log",
		`{"version": 1, "setups": []}`:  "no start",
		`{"version": 2, "rounds": "x"}`: "version 1, not 2",
		`{"version": 1, "rounds": [`:    "log.json",
	} {
		if _, err := lab.ParseLog("log.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
