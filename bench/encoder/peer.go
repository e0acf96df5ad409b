package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"time"
)

// A peer is a running peer.py.
type peer struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *json.Decoder
}

type request struct {
	Op    string   `json:"op"` // tokens, embed, time or casedVocabulary
	Texts []string `json:"texts"`
	Cased bool     `json:"cased"` // use bert-base-cased's tokenizer
	CLS   bool     `json:"cls"`   // pool by [CLS], not by the mean
	Int8  bool     `json:"int8"`  // use the dynamically quantized model
	Batch int      `json:"batch"` // texts to a run of the model
}

type reply struct {
	Tokens  [][]int32
	Vectors [][]float32
	Took    time.Duration
	Path    string
}

// startPeer installs the Python side if need be, and gives it as many threads
// as Go has.
func startPeer(ctx context.Context) (*peer, error) {
	python, system := "bench/.venv/bin/python", "python3"
	if runtime.GOOS == "windows" {
		python, system = "bench/.venv/Scripts/python.exe", "python"
	}
	if _, err := os.Stat(python); err != nil {
		if err := command(ctx, system, "-m", "venv", "bench/.venv").Run(); err != nil {
			return nil, fmt.Errorf("making bench/.venv, which needs Python 3.11 or later: %w", err)
		}
	}
	if err := command(ctx, python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", "bench/requirements.txt").Run(); err != nil {
		return nil, fmt.Errorf("installing bench/requirements.txt: %w", err)
	}

	cmd := command(ctx, python, "bench/encoder/peer.py", strconv.Itoa(runtime.GOMAXPROCS(0)))
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &peer{cmd: cmd, in: in, out: json.NewDecoder(out)}, cmd.Start()
}

func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr = os.Stderr
	return cmd
}

func (p *peer) ask(req request) (r reply, err error) {
	if err = json.NewEncoder(p.in).Encode(req); err == nil {
		err = p.out.Decode(&r)
	}
	if err != nil {
		return r, fmt.Errorf("peer.py did not answer %s: %w", req.Op, err)
	}
	return r, nil
}

func (p *peer) stop() {
	p.in.Close()
	_ = p.cmd.Wait() // A failure has shown itself in ask.
}
