//go:build !race

package cli_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/testenv"
)

// The race detector would make these 13,000 messages take many minutes.
func TestBanking77FromImportToReport(t *testing.T) {
	for train, floor := range map[string]float64{"train-10.csv": 0.81, "train.csv": 0.92} {
		path := filepath.Join(t.TempDir(), "banking.yaml")
		if out, err := exec.CommandContext(t.Context(), "turnout", "flow", "import", testenv.Data(t, "intents", "banking77", train), "-o", path).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		out, _ := exec.CommandContext(t.Context(), "turnout", "flow", "test", path, testenv.Data(t, "intents", "banking77", "test.csv"),
			"--provider", "local", "--threshold", "0", "--json").Output() // some cases fail, so the status is 1
		var report suite.Report
		if err := json.Unmarshal(out, &report); err != nil {
			t.Fatal(err)
		}
		if report.Total != 3080 || report.PassRate < floor {
			t.Errorf("from %s, %d of %d are right; want %v of 3080", train, report.Passed, report.Total, floor)
		}
	}
}
