package secret

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/turnout/turnout"
)

// Scrubbed returns a copy of v with every exported text field scrubbed, however
// deep, so that a field added later cannot be forgotten. Fields of a named
// string type, those called ID and the keys of maps are names that code chose,
// and stay as they are.
func Scrubbed[T any](s *Set, v T) T {
	if !s.Empty() {
		s.walk(reflect.ValueOf(&v).Elem())
	}
	return v
}

func (s *Set) walk(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[turnout.Content]():
		// Even one that cannot be set may have fields that can, if it is embedded.
		for field, value := range v.Fields() {
			if field.Name != "ID" {
				s.walk(value)
			}
		}
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(s.Scrub(v.String()))
	case v.Type() == reflect.TypeFor[turnout.Content]():
		v.Set(reflect.ValueOf(s.content(v.Interface().(turnout.Content))))
	case v.Kind() == reflect.Slice && v.Len() > 0:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.walk(v.Index(i))
		}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		v.Set(s.scrubbedCopy(v.Elem()).Addr())
	case v.Kind() == reflect.Map && v.Len() > 0:
		clone := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			clone.SetMapIndex(key, s.scrubbedCopy(value))
		}
		v.Set(clone)
	}
}

func (s *Set) scrubbedCopy(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	s.walk(clone)
	return clone
}

func (s *Set) content(c turnout.Content) turnout.Content {
	text := s.Scrub(c.String())
	if text == c.String() {
		return c
	}
	if !c.IsText() {
		if scrubbed, err := turnout.JSON(json.RawMessage(text)); err == nil {
			return scrubbed
		}
	}
	return turnout.Text(text) // which also serves where the secret was a JSON number
}

// Error returns err with its message scrubbed. It still matches what err matched.
func (s *Set) Error(err error) error {
	if err == nil || s.Scrub(err.Error()) == err.Error() {
		return err
	}
	return scrubbedError{text: s.Scrub(err.Error()), cause: err}
}

type scrubbedError struct {
	text  string
	cause error
}

func (e scrubbedError) Error() string        { return e.text }
func (e scrubbedError) Is(target error) bool { return errors.Is(e.cause, target) }

// Decider returns a Decider that shows d no secret.
func (s *Set) Decider(d turnout.Decider) turnout.Decider {
	return turnout.DeciderFunc(func(ctx context.Context, req turnout.Request) (turnout.Response, error) {
		scrubbed := Scrubbed(s, req)
		scrubbed.Questions = slices.Clone(scrubbed.Questions)
		for i, q := range req.Questions {
			scrubbed.Questions[i].None = q.None // an option's ID
		}
		return d.Decide(ctx, scrubbed)
	})
}

// Writer returns a Writer that shows w no secret.
func (s *Set) Writer(w turnout.Writer) turnout.Writer {
	return turnout.WriterFunc(func(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
		return w.Write(ctx, Scrubbed(s, prompt))
	})
}
