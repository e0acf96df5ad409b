package lazy

import (
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Together these hold the memory of matches to about 3 MB.
const (
	rememberedMatches = 8192
	longestRemembered = 256 // bytes
)

type attempt struct {
	by   *Regexp
	text string
}

var matches = sync.OnceValue(func() *lru.Cache[attempt, bool] {
	cache, _ := lru.New[attempt, bool](rememberedMatches) // fails only on a size below 1
	return cache
})

// Remembering is [Compile] for a long pattern that meets the same short texts
// again and again. It keeps recent texts in memory, with whether they matched.
func Remembering(pattern string) *Regexp {
	r := Compile(pattern)
	r.remembers = true
	return r
}

// MatchString is [regexp.Regexp.MatchString].
func (r *Regexp) MatchString(s string) bool {
	if !r.recalls(s) {
		return r.compiled().MatchString(s)
	}
	matched, known := matches().Get(attempt{r, s})
	if !known {
		matched = r.compiled().MatchString(s)
		matches().Add(attempt{r, strings.Clone(s)}, matched) // s may be a slice of something large
	}
	return matched
}

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (r *Regexp) ReplaceAllString(s, with string) string {
	if r.recalls(s) && !r.MatchString(s) {
		return s
	}
	return r.compiled().ReplaceAllString(s, with)
}

func (r *Regexp) recalls(s string) bool { return r.remembers && len(s) <= longestRemembered }
