package turnout

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"slices"
)

// Examples is an immutable set of texts for which an option is the right pick.
// There can be thousands, so caches and records hold the digest in their place.
// The zero value is the empty set.
type Examples struct {
	texts  []string
	digest string
}

// NewExamples returns the set of the given texts, in the order given.
func NewExamples(texts ...string) Examples {
	if len(texts) == 0 {
		return Examples{}
	}
	hash := sha256.New()
	var framed []byte
	for _, text := range texts {
		framed = append(binary.AppendUvarint(framed[:0], uint64(len(text))), text...)
		hash.Write(framed)
	}
	return Examples{texts: slices.Clone(texts), digest: hex.EncodeToString(hash.Sum(nil)[:16])}
}

// Len returns the number of texts at hand. A set that was read back from JSON
// has its digest but no texts.
func (e Examples) Len() int { return len(e.texts) }

// Texts returns a copy of the texts.
func (e Examples) Texts() []string { return slices.Clone(e.texts) }

// Sample returns at most n texts, spread evenly over the set. It returns the
// same ones every time.
func (e Examples) Sample(n int) []string {
	sample := make([]string, min(n, len(e.texts)))
	for i := range sample {
		sample[i] = e.texts[i*len(e.texts)/len(sample)]
	}
	return sample
}

// Digest identifies the set. It is empty for the empty set.
func (e Examples) Digest() string { return e.digest }

// IsZero reports whether the set is empty.
func (e Examples) IsZero() bool { return e.digest == "" }

// Equal reports whether two sets hold the same texts in the same order.
func (e Examples) Equal(other Examples) bool { return e.digest == other.digest }

// MarshalJSON encodes the digest alone.
func (e Examples) MarshalJSON() ([]byte, error) { return json.Marshal(e.digest) }

// UnmarshalJSON decodes a digest.
func (e *Examples) UnmarshalJSON(data []byte) error {
	*e = Examples{}
	return json.Unmarshal(data, &e.digest)
}
