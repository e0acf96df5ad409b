package local

import (
	"os"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/turnout/turnout"
)

func TestNegatedHedgedAndBareTurns(t *testing.T) {
	var flows []struct {
		Options []struct {
			ID, When string
			Examples []string
		}
		Turns map[string]map[string][]string // by what the bot said, then by destination
	}
	data, err := os.ReadFile("testdata/turns.yaml")
	must(t, err)
	must(t, yaml.Unmarshal(data, &flows))

	d := open(t, t.TempDir())
	for _, flow := range flows {
		var options []turnout.Option
		for _, o := range flow.Options {
			options = append(options, described(o.ID, o.When, o.Examples...))
		}
		for replyTo, destinations := range flow.Turns {
			for want, messages := range destinations {
				for _, text := range messages {
					if a := ask(t, d, turn(options, replyTo, text)); destination(a, 0.7) != want {
						t.Errorf("%q after %q: got %.2v, want %s", text, replyTo, a.Probabilities, want)
					}
				}
			}
		}
	}
}
