package local

import (
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/turnout/turnout"
)

// A labelledTurn is a flow's question, and where the flow should go.
type labelledTurn struct {
	turnout.Question
	want string
}

// readTurns reads the files that match a pattern. Each lists flows: their
// options, then their messages by what the bot said and by destination.
func readTurns(t *testing.T, pattern string) (turns []labelledTurn) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	must(t, err)
	for _, path := range paths {
		var flows []struct {
			Options []struct {
				ID, When string
				Examples []string
			}
			Turns map[string]map[string][]string
		}
		data, err := os.ReadFile(path)
		must(t, err)
		must(t, yaml.Unmarshal(data, &flows))
		for _, flow := range flows {
			var options []turnout.Option
			for _, o := range flow.Options {
				options = append(options, described(o.ID, o.When, o.Examples...))
			}
			for replyTo, destinations := range flow.Turns {
				for want, messages := range destinations {
					for _, text := range messages {
						turns = append(turns, labelledTurn{turn(options, replyTo, text), want})
					}
				}
			}
		}
	}
	if len(turns) == 0 {
		t.Fatalf("no turns in %s", pattern)
	}
	return turns
}

// scoreTurns returns how the turns fare at the default threshold.
func scoreTurns(t *testing.T, d *Decider, turns []labelledTurn) (score turnScore) {
	t.Helper()
	for _, turn := range turns {
		got := destination(ask(t, d, turn.Question), 0.7)
		score.add(got == turn.want, got != stay)
	}
	return score
}

// The cues were written and their weights fitted with these turns in view, so they only guard against regressions.
func TestDevelopmentTurns(t *testing.T) {
	turns := readTurns(t, "testdata/turns/development/*.yaml")
	scoreTurns(t, open(t, t.TempDir()), turns).atLeast(t, 86, 2)
	scoreTurns(t, Lexical(Options{CacheDir: t.TempDir()}), turns).atLeast(t, 82, 2)
}
