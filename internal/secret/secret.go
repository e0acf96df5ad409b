// Package secret keeps known secrets out of text that leaves the process.
package secret

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Mask stands where a secret was.
const Mask = "[secret]"

const (
	// A secret shorter than this is masked only as a word of its own. Otherwise the
	// PIN 12 would take a bite out of every year and price.
	shortSecret = 4
	// The base64 of a secret shorter than this could turn up by chance.
	shortestEncoded = 8
)

// A Set is secrets to mask. The zero value is empty, and it is safe for concurrent use.
type Set struct {
	mu      sync.RWMutex
	values  []string
	pattern *regexp.Regexp
}

// Add adds values to the set. Blank ones are ignored.
func (s *Set) Add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range values {
		if strings.TrimSpace(value) != "" && !slices.Contains(s.values, value) {
			s.values, s.pattern = append(s.values, value), nil
		}
	}
	if s.pattern != nil || len(s.values) == 0 {
		return
	}
	var patterns []string
	for _, value := range s.values {
		patterns = append(patterns, anySpelling(value))
		if len(value) >= shortestEncoded {
			patterns = append(patterns, regexp.QuoteMeta(base64.RawStdEncoding.EncodeToString([]byte(value))))
		}
	}
	s.pattern = regexp.MustCompile(strings.Join(patterns, "|"))
	s.pattern.Longest() // of two secrets that start alike, mask the whole of the longer
}

// Empty reports whether there is nothing to mask.
func (s *Set) Empty() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.values) == 0
}

// Values returns the secrets, for code that must find them where text cannot be rewritten.
func (s *Set) Values() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.values)
}

// Scrub returns text with every secret masked, whether it stands plainly or as
// a URL, HTML, JSON, Markdown or base64 would spell it. Scrub before shortening
// text, as half a secret is not recognised.
func (s *Set) Scrub(text string) string {
	s.mu.RLock()
	pattern := s.pattern
	s.mu.RUnlock()
	if pattern == nil {
		return text
	}
	return pattern.ReplaceAllLiteralString(text, Mask)
}

// anySpelling returns a pattern for value in which each character may be escaped
// in its own way, since encoders disagree on which need it.
func anySpelling(value string) string {
	value = strings.TrimSpace(value)
	var b strings.Builder
	for _, r := range value {
		b.WriteString(spellings(r))
	}
	if len(value) >= shortSecret {
		return b.String()
	}
	edge := func(c byte) string {
		if isPlain(rune(c)) {
			return `\b`
		}
		return ""
	}
	return edge(value[0]) + b.String() + edge(value[len(value)-1])
}

// escapes are the spellings that only some characters have.
var escapes = map[rune]string{
	'&': `&(?:amp;)+`, '<': `&lt;`, '>': `&gt;`, '"': `&quot;`, '\'': `&apos;|''`, ' ': `\+|&nbsp;|\s+`, '\n': `\\n|\s+`, '\t': `\\t|\s+`,
}

// spellings returns a pattern for r as it stands, after backslashes, percent-encoded
// any number of times, or as an HTML or JSON escape.
func spellings(r rune) string {
	if isPlain(r) {
		return string(r)
	}
	var percent strings.Builder
	for _, b := range []byte(string(r)) {
		fmt.Fprintf(&percent, "%%(?:25)*%02x", b)
	}
	ways := fmt.Sprintf(`\\*%s|(?i:%s|&#0*%d;|&#x0*%x;|\\+u%04x)`, regexp.QuoteMeta(string(r)), percent.String(), r, r, r)
	if escape, ok := escapes[r]; ok {
		ways += "|" + escape
	}
	return "(?:" + ways + ")"
}

func isPlain(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
