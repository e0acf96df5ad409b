// Command encoder compares Turnout's encoder with Hugging Face's tokenizers and
// ONNX Runtime fp32, on the same model and cores. It fails if their results
// differ, and prints their times. Run it from the root of the repository:
//
//	go run ./bench/encoder
//
// It installs the Python side in bench/.venv and downloads the model. If
// TURNOUT_TEST_DATA is set, its messages are those of the public intent data.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/turnout/turnout/internal/encoder"
	"github.com/turnout/turnout/internal/hub"
)

var (
	rounds = flag.Int("rounds", 9, "turns that each side gets at each timing; 0 checks results only")
	golden = flag.Bool("golden", false, "only refresh the reference results in "+goldenPath)
)

// A bench is the two sides and their input.
type bench struct {
	dir      string
	ours     *encoder.Encoder
	theirs   *peer
	messages []string
}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "bench/encoder:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	if _, err := os.Stat(goldenPath); err != nil {
		return errors.New("run this from the root of the repository")
	}
	var b bench
	if b.theirs, err = startPeer(ctx); err != nil {
		return err
	}
	defer b.theirs.stop()
	if *golden {
		return refreshGolden(b.theirs)
	}

	if b.dir, err = hub.Fetch(ctx, hub.Default, hub.Options{Progress: os.Stderr}); err != nil {
		return err
	}
	if b.ours, err = encoder.Open(b.dir); err != nil {
		return err
	}
	defer b.ours.Close()
	if b.messages, err = loadMessages(); err != nil {
		return err
	}
	if err := errors.Join(b.compareTokens(), b.compareVectors(ctx)); err != nil || *rounds < 1 {
		return err
	}
	return b.compareSpeed(ctx)
}
