package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/examples"
)

func TestDemoWritesItsSuiteButNeverOverOne(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "shop.qa.yaml")
	for _, want := range [][]byte{examples.ShopSuite, []byte("# mine")} {
		ctx, stop := context.WithCancel(t.Context())
		stop() // the shop closes as soon as it has opened
		var out strings.Builder
		root := rootCommand()
		root.SetOut(&out)
		root.SetArgs([]string{"demo", dir, "--addr", "127.0.0.1:0"})
		if err := root.ExecuteContext(ctx); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("the suite is %.40q (%v), want %.40q", got, err, want)
		}
		if !strings.Contains(out.String(), "turnout qa "+path+" --base-url http://127.0.0.1:") {
			t.Errorf("it does not say how to run the suite:\n%s", &out)
		}
		if err := os.WriteFile(path, []byte("# mine"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
