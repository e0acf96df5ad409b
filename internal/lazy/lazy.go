// Package lazy puts off compiling a regular expression until it is used. The
// binary has over a hundred, and most commands need none of them.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// A Regexp is a [regexp.Regexp] that is compiled on first use. Its methods are that type's.
type Regexp struct {
	pattern  string
	compiled func() *regexp.Regexp
}

// Compile is [regexp.MustCompile]. In a test it compiles at once, so that a bad pattern cannot hide.
func Compile(pattern string) *Regexp {
	r := &Regexp{pattern: pattern, compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
	if testing.Testing() {
		r.compiled()
	}
	return r
}

// Of wraps an expression that is compiled already, such as a user's.
func Of(re *regexp.Regexp) *Regexp {
	return &Regexp{pattern: re.String(), compiled: func() *regexp.Regexp { return re }}
}

//revive:disable:exported Each is documented in package regexp.

func (r *Regexp) String() string               { return r.pattern }
func (r *Regexp) MarshalText() ([]byte, error) { return []byte(r.pattern), nil }

func (r *Regexp) MatchString(s string) bool {
	return r.compiled().MatchString(s)
}

func (r *Regexp) FindString(s string) string {
	return r.compiled().FindString(s)
}

func (r *Regexp) FindStringIndex(s string) []int {
	return r.compiled().FindStringIndex(s)
}

func (r *Regexp) FindStringSubmatch(s string) []string {
	return r.compiled().FindStringSubmatch(s)
}

func (r *Regexp) FindStringSubmatchIndex(s string) []int {
	return r.compiled().FindStringSubmatchIndex(s)
}

func (r *Regexp) FindAllString(s string, n int) []string {
	return r.compiled().FindAllString(s, n)
}

func (r *Regexp) FindAllStringIndex(s string, n int) [][]int {
	return r.compiled().FindAllStringIndex(s, n)
}

func (r *Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(s, n)
}

func (r *Regexp) ReplaceAllString(s, with string) string {
	return r.compiled().ReplaceAllString(s, with)
}

func (r *Regexp) ReplaceAllStringFunc(s string, with func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(s, with)
}

func (r *Regexp) Split(s string, n int) []string {
	return r.compiled().Split(s, n)
}

func (r *Regexp) SubexpNames() []string {
	return r.compiled().SubexpNames()
}
