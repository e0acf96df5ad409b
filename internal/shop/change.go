package shop

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/spell"
)

// A change turns the sound shop into a variant. It fails if it finds nothing to
// change, so that a variant cannot quietly become the sound shop.
type change func(*shop) error

func (s *shop) vary(name string) error {
	if name == "" {
		return nil
	}
	variants := breakages()
	maps.Copy(variants, harmlessChanges())
	apply, ok := variants[name]
	if !ok {
		return fmt.Errorf("the shop has no variant %.80q; %s", name, spell.Advice(name, slices.Sorted(maps.Keys(variants))))
	}
	return apply(s)
}

func all(changes ...change) change {
	return func(s *shop) error {
		for _, apply := range changes {
			if err := apply(s); err != nil {
				return err
			}
		}
		return nil
	}
}

// edit replaces old in every source file.
func edit(old, replacement string) change {
	return func(s *shop) error {
		err := fmt.Errorf("no file of the shop has %q", old)
		for name, text := range s.sources {
			if strings.Contains(text, old) {
				s.sources[name], err = strings.ReplaceAll(text, old, replacement), nil
			}
		}
		return err
	}
}

// reword changes the words of every element whose whole text is old.
func reword(old, replacement string) change { return edit(">"+old+"</", ">"+replacement+"</") }

// move takes a piece of source out, and puts it before another.
func move(piece, before string) change { return all(edit(piece, ""), edit(before, piece+before)) }

// intercept puts instead in the place of the action that has a pattern.
func intercept(pattern string, instead func(s *shop, v *visit, sound action) http.Handler) change {
	return func(s *shop) error {
		sound, ok := s.actions[pattern]
		if !ok {
			return fmt.Errorf("the shop has no route %q", pattern)
		}
		s.actions[pattern] = func(v *visit) http.Handler { return instead(s, v, sound) }
		return nil
	}
}

// misread alters a visit before its action sees it.
func misread(pattern string, alter func(*shop, *visit)) change {
	return intercept(pattern, func(s *shop, v *visit, sound action) http.Handler {
		alter(s, v)
		return sound(v)
	})
}

// adjust is a change to the shop's fields, which cannot miss.
func adjust(set func(*shop)) change {
	return func(s *shop) error {
		set(s)
		return nil
	}
}
