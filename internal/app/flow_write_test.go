//go:build unix

package app

import (
	"fmt"
	"io"
	"os"
	"testing"
)

func TestAnExportIsWrittenToAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if _, err := w.WriteString("so far, "); err != nil {
		t.Fatal(err)
	}
	if err := writeAll([]pendingFile{{fmt.Sprint("/dev/fd/", w.Fd()), []byte("a diagram")}}, false); err != nil {
		t.Fatal(err)
	}
	w.Close()
	if got, err := io.ReadAll(r); string(got) != "so far, a diagram" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
