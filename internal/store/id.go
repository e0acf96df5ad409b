package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"encoding/hex"
	"time"
)

// idEncoding sorts as the bytes do.
var idEncoding = base32.NewEncoding("0123456789abcdefghijklmnopqrstuv")

// NewID returns an ID of 32 characters: the time, so that IDs sort by age and
// new rows go to the end of an index, then 96 random bits, so that none can be guessed.
func NewID() string {
	var id [20]byte
	binary.BigEndian.PutUint64(id[:], uint64(time.Now().UnixNano()))
	_, _ = rand.Read(id[8:]) // never fails
	return idEncoding.EncodeToString(id[:])
}

// digestOf names content that is stored once.
func digestOf(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:16])
}

// Now is the time as precisely as it is stored, so that a rerun can repeat it.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
