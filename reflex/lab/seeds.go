package lab

import (
	"fmt"
	"strconv"
	"strings"
)

// Seeds are the seeds from First to Last, with both.
type Seeds struct {
	First uint64 `json:"first"`
	Last  uint64 `json:"last"`
}

// maxSeed is the largest whole number that every reader of JSON keeps exactly.
const maxSeed = 1<<53 - 1

// ParseSeeds reads one seed, such as 42, or a range, such as 1-200.
func ParseSeeds(text string) (Seeds, error) {
	from, to, ranged := strings.Cut(strings.NewReplacer("..", "-", "–", "-").Replace(text), "-")
	if !ranged {
		to = from
	}
	first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
	last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
	if errFirst != nil || errLast != nil {
		return Seeds{}, fmt.Errorf("the seeds are %.40q; write one, such as 42, or a range, such as 1-200", text)
	}
	seeds := Seeds{first, last}
	return seeds, seeds.check()
}

func (s Seeds) check() error {
	switch {
	case s.Last < s.First:
		return fmt.Errorf("the seeds %s run backwards; put the smaller first", s)
	case s.Last > maxSeed:
		return fmt.Errorf("a seed can be %d at most", uint64(maxSeed))
	case s.Last-s.First >= MaxMissions:
		return fmt.Errorf("the seeds %s are more than the %d that one sweep flies; split the range", s, MaxMissions)
	}
	return nil
}

// Len returns how many there are.
func (s Seeds) Len() int { return int(s.Last-s.First) + 1 }

func (s Seeds) String() string {
	if s.First == s.Last {
		return fmt.Sprint(s.First)
	}
	return fmt.Sprintf("%d-%d", s.First, s.Last)
}
