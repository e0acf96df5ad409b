package harness

import (
	"os"
	"path/filepath"
	"testing"
)

func TestMedian(t *testing.T) {
	if odd, even := Median([]float64{9, 1, 2}), Median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %v and %v", odd, even)
	}
}

func TestKilobytesReadsAFieldByItsWholeName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "smaps_rollup")
	if err := os.WriteFile(path, []byte("Rss: 9 kB\nSwapPss: 1 kB\nPss:\t  512 kB\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if found, missing := Kilobytes(path, "Pss"), Kilobytes(path, "VmHWM"); found != 512 || missing != 0 {
		t.Errorf("got %d and %d", found, missing)
	}
}
