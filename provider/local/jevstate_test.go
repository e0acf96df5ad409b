package local

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

type jevState struct {
	ID, Label, Description, Reply string
	Keywords, Transitions         []string
}

// A jevProject is one of Jev State's example flows, with its cases.
type jevProject struct {
	Initial   string
	Threshold float64
	States    []*jevState
	Cases     []struct {
		Turns         []string
		ExpectedState string
	}
}

func readJevProject(t *testing.T, name string) (p jevProject) {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, "jev-state", "example-"+name+".json"))
	must(t, err)
	must(t, json.Unmarshal(data, &p))
	return p
}

func (p jevProject) state(id string) *jevState {
	return p.States[slices.IndexFunc(p.States, func(s *jevState) bool { return s.ID == id })]
}

// run returns the state that some turns lead to.
func (p jevProject) run(t *testing.T, d *Decider, turns ...string) string {
	t.Helper()
	at := p.state(p.Initial)
	for _, text := range turns {
		var options []turnout.Option
		for _, id := range at.Transitions {
			o := described(id, p.state(id).Description, p.state(id).Keywords...)
			o.Name = p.state(id).Label
			options = append(options, o)
		}
		a := ask(t, d, turn(options, at.Reply, text))
		t.Logf("%q: %s at %.2f", text, a.Choice, a.Confidence)
		if to := fixture.Destination(a, p.Threshold); to != stay {
			at = p.state(to)
		}
	}
	return at.ID
}

func (p jevProject) failures(t *testing.T, d *Decider) (failed int) {
	t.Helper()
	for _, c := range p.Cases {
		if p.run(t, d, c.Turns...) != c.ExpectedState {
			failed++
		}
	}
	return failed
}

func (p jevProject) withoutKeywords() jevProject {
	for _, s := range p.States {
		s.Keywords = nil
	}
	return p
}

func TestJevStateExamplesPassTheirCases(t *testing.T) {
	meaning := open(t, t.TempDir())
	for _, name := range []string{"support", "intake", "onboarding"} {
		p := readJevProject(t, name)
		for _, d := range []*Decider{meaning, Lexical(Options{CacheDir: t.TempDir()})} {
			if failed := p.failures(t, d); failed > 0 {
				t.Errorf("%s on %s: %d cases failed", name, d.provider, failed)
			}
		}
		if failed := p.withoutKeywords().failures(t, meaning); failed > 0 {
			t.Errorf("%s without keywords: %d cases failed", name, failed)
		}
	}
}

func TestJevStateCriteriaDecide(t *testing.T) {
	d := open(t, t.TempDir())
	p := readJevProject(t, "support").withoutKeywords()
	for text, want := range map[string]string{"I want my money back": "billing", "What is the tallest mountain in Africa?": "welcome"} {
		if got := p.run(t, d, text); got != want {
			t.Errorf("%q led to %s, want %s", text, got, want)
		}
	}
	for i, a := range p.States[1:] {
		for _, b := range p.States[i+2:] {
			a.Description, b.Description = b.Description, a.Description
			if p.failures(t, d) == 0 {
				t.Errorf("the cases pass with the criteria of %s and %s swapped", a.ID, b.ID)
			}
			a.Description, b.Description = b.Description, a.Description
		}
	}
}
