package writer_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/writer"
)

func TestBothAPIsCarryASchemaThatTheHostChecks(t *testing.T) {
	const strict = `{"type":"object","properties":{"crew":{"type":"string"}},"required":["crew"],"additionalProperties":false}`
	host := fakehost.New(t)
	for _, env := range []map[string]string{host.Env(), host.ChatEnv()} {
		w, err := writer.New(func(name string) string { return env[name] })
		if err != nil {
			t.Fatal(err)
		}
		write := func(schema string) error {
			_, err := w.Write(t.Context(), turnout.Prompt{Instructions: "Pick a crew.", Schema: []byte(schema)})
			return err
		}
		if err := write(strict); err != nil {
			t.Error(err)
		}
		if err := write(strings.Replace(strict, `["crew"]`, `[]`, 1)); err == nil || !strings.Contains(err.Error(), "crew must be required") {
			t.Errorf("a lax schema: got %v", err)
		}
		if err := write(strict[1:]); !errors.Is(err, turnout.ErrBadRequest) {
			t.Errorf("a broken schema: got %v", err)
		}
	}
}
