package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
)

// goldenPath lets the encoder's tests check it without Python. To add a case,
// add a line with a text and run this command with -golden.
const goldenPath = "internal/encoder/testdata/golden.jsonl"

func refreshGolden(p *peer) error {
	old, err := os.ReadFile(goldenPath)
	if err != nil {
		return err
	}
	var fresh bytes.Buffer
	for line := range bytes.Lines(old) {
		var c struct {
			Text   string    `json:"text"`
			CLS    bool      `json:"cls,omitempty"`
			Tokens []int32   `json:"tokens"`
			Vector []float32 `json:"vector"`
		}
		if err := json.Unmarshal(line, &c); err != nil {
			return fmt.Errorf("%s: %w", goldenPath, err)
		}
		tokens, err := p.ask(request{Op: "tokens", Texts: []string{c.Text}})
		if err != nil {
			return err
		}
		vectors, err := p.ask(request{Op: "embed", Texts: []string{c.Text}, CLS: c.CLS, Batch: 1})
		if err != nil {
			return err
		}
		c.Tokens, c.Vector = tokens.Tokens[0], vectors.Vectors[0]
		for i, v := range c.Vector {
			c.Vector[i] = float32(math.Round(float64(v)*1e4) / 1e4) // to keep the file small
		}
		if err := json.NewEncoder(&fresh).Encode(c); err != nil {
			return err
		}
	}
	return os.WriteFile(goldenPath, fresh.Bytes(), 0o644)
}
