// Command encoder compares Turnout's encoder with Hugging Face's tokenizers and
// ONNX Runtime, fp32 and int8, on the same model and cores. It fails if their
// results differ too much, and prints their times. Run it from the root of the repository:
//
//	go run ./bench/encoder [-quick]
//
// It installs the Python side in bench/.venv and downloads the model. If
// TURNOUT_TEST_DATA is set, its messages are those of the public intent data.
package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/internal/encoder"
	"github.com/turnout/turnout/internal/hub"
)

var (
	rounds = flag.Int("rounds", 9, "turns that each side gets at each timing; 0 checks results only")
	quick  = flag.Bool("quick", false, "only time the sides, in two rounds")
	golden = flag.Bool("golden", false, "only refresh the reference results in "+goldenPath)
)

// A bench is the two sides and their input.
type bench struct {
	dir      string
	ours     *encoder.Encoder
	theirs   *peer
	messages []string
}

func main() { harness.Main("encoder", run) }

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
	if b.ours, err = encoder.Open(b.dir, ""); err != nil {
		return err
	}
	defer b.ours.Close()
	if b.messages, err = loadMessages(); err != nil {
		return err
	}
	if *quick {
		*rounds = 2
	} else if err := errors.Join(b.compareTokens(), b.compareVectors(ctx), b.compareAccuracy(ctx)); err != nil || *rounds < 1 {
		return err
	}
	return b.compareSpeed(ctx)
}

// A side answers requests to embed and to time.
type side struct {
	name string
	ask  func(request) (reply, error)
}

// These index the result of sides.
const (
	fp32Side = iota
	int8Side
	ourSide
)

func (b *bench) sides(ctx context.Context) []side {
	return []side{
		fp32Side: {"ONNX Runtime fp32", b.theirs.ask},
		int8Side: {"ONNX Runtime int8", func(req request) (reply, error) {
			req.Int8 = true
			return b.theirs.ask(req)
		}},
		ourSide: {"Turnout", func(req request) (reply, error) {
			start := time.Now()
			vectors, err := b.ours.Embed(ctx, req.Texts)
			return reply{Vectors: vectors, Took: time.Since(start)}, err
		}},
	}
}
