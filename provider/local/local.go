// Package local answers questions on this machine, with no account and no key.
package local

import (
	"context"
	"errors"
	"io"

	"github.com/turnout/turnout"
)

// Options configures a [Decider]. The zero value is ready to use.
type Options struct {
	// Model is the encoder: a name in the catalogue, or a folder. Empty means the default.
	Model string
	// CacheDir holds downloaded encoders and what was learnt.
	CacheDir string
	// Progress is told about slow work, if it is not nil.
	Progress io.Writer
}

// A Decider is the embedded model.
type Decider struct{}

// Open returns a decider that reads with a sentence encoder.
func Open(context.Context, Options) (*Decider, error) { return &Decider{}, nil }

// Lexical returns a decider that matches words alone.
func Lexical(Options) *Decider { return &Decider{} }

// Decide implements [turnout.Decider].
func (d *Decider) Decide(context.Context, turnout.Request) (turnout.Response, error) {
	return turnout.Response{}, errors.New("the embedded model cannot decide yet")
}

// Close releases the encoder.
func (d *Decider) Close() error { return nil }
