package browselog_test

import (
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/browselog"
)

// A log that was uploaded can be downloaded, and uploaded again with no event lost.
func FuzzRead(f *testing.F) {
	f.Add(browseLog)
	f.Add(`{"kind":"start","t":1,"goal":"g"}` + "\n" + `{"kind":"observe","t":2,"step":0,"url":"u","n_elements":3}` + "\n" +
		`{"kind":"act","t":3,"step":0,"desc":"click Save","action_kind":"click"}` + "\n" + `{"kind":"end","t":4,"status":"done"}`)
	f.Fuzz(func(t *testing.T, log string) {
		entries, err := read(log)
		if err != nil {
			return
		}
		var download strings.Builder
		write, err := browselog.Begin(&download)
		for i := 0; err == nil && i < len(entries); i++ {
			err = write(entries[i])
		}
		if err != nil {
			t.Fatal(err)
		}
		if again, err := read(download.String()); err != nil || len(again) != len(entries) {
			t.Fatalf("%d events became %d, %v:\n%s", len(entries), len(again), err, &download)
		}
	})
}
