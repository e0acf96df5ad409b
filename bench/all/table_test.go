//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTheTableReplacesTheLastAndFlagsSteepGrowth(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("../..", manualPage))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.Mkdir(filepath.Dir(manualPage), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(manualPage, page, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tenfold := range []time.Duration{time.Second, 10 * time.Second} {
		var table table
		table.add(feature{name: "sort", usual: 5, units: "cards"}, "CLI", cost{cpu: 100 * time.Millisecond, megabytes: 50}, cost{cpu: tenfold, megabytes: 60})
		if err := table.publish(); err != nil {
			t.Fatal(err)
		}
	}
	before, _, _ := strings.Cut(string(page), beginMark)
	_, after, _ := strings.Cut(string(page), endMark)
	row := "| sort, 5 cards | CLI | 0 ms | 100 ms | 50 MB | 0 ms | 10.0 s | 60 MB | **100.0, too steep** |  |\n"
	if got, _ := os.ReadFile(manualPage); string(got) != before+beginMark+"\n"+header+row+"\n"+endMark+after {
		t.Errorf("the page became:\n%s", got)
	}
}
