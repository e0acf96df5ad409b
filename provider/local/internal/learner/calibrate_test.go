//go:build calibrate

package learner

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

// An episode is a flow and some messages to it. None comes from a test file.
type episode struct {
	group    string
	options  []turnout.Option
	messages []fixture.Message
	weight   float64
}

// holdOut splits Banking77's training rows, keeping the ten-example draw for training.
func holdOut(all, ten []fixture.Message, rng *rand.Rand) (train, held []fixture.Message) {
	labels, texts := fixture.ByLabel(all)
	for _, label := range labels {
		for n, i := range rng.Perm(len(texts[label])) {
			m := fixture.Message{Text: texts[label][i], Label: label}
			if n < min(20, len(texts[label])/3) && !slices.Contains(ten, fixture.Message{Text: strings.TrimSpace(m.Text), Label: label}) && !slices.Contains(ten, m) {
				held = append(held, m)
			} else {
				train = append(train, m)
			}
		}
	}
	return train, held
}

func draw[T any](rng *rand.Rand, from []T, n int) []T {
	var drawn []T
	for _, i := range rng.Perm(len(from))[:min(n, len(from))] {
		drawn = append(drawn, from[i])
	}
	return drawn
}

// subset offers some labels with a number of examples from counts, and as many
// misfits, drawn from others, as messages that fit.
func subset(rng *rand.Rand, group string, size int, counts []int, train, held, others []fixture.Message) episode {
	labels, examples := fixture.ByLabel(train)
	_, texts := fixture.ByLabel(held)
	e := episode{group: group, weight: 1}
	offered := draw(rng, labels, size)
	for _, label := range offered {
		e.options = append(e.options, turnout.Option{ID: label, Examples: turnout.NewExamples(draw(rng, examples[label], draw(rng, counts, 1)[0])...)})
		for _, text := range draw(rng, texts[label], max(2, 12/size)) {
			e.messages = append(e.messages, fixture.Message{Text: text, Label: label})
		}
	}
	for range len(e.messages) {
		if m := others[rng.IntN(len(others))]; !slices.Contains(offered, m.Label) {
			e.messages = append(e.messages, fixture.Message{Text: m.Text, Label: fixture.Stay})
		}
	}
	return e
}

// mistyped drops, doubles or swaps a letter in a third of the words of four letters or more.
func mistyped(rng *rand.Rand, messages []fixture.Message) []fixture.Message {
	for i, m := range messages {
		words := strings.Fields(m.Text)
		for j, word := range words {
			if len(word) > 3 && rng.IntN(3) == 0 {
				at := 1 + rng.IntN(len(word)-2)
				words[j] = word[:at] + []string{word[at+1 : at+2], word[at:at+1] + word[at:at+2], word[at+1:at+2] + word[at:at+1]}[rng.IntN(3)] + word[at+2:]
			}
		}
		messages[i].Text = strings.Join(words, " ")
	}
	return messages
}

func episodes(t *testing.T) []episode {
	rng := rand.New(rand.NewPCG(1, 2))
	bankTen := fixture.Messages(t, "banking77", "train-10")
	bank, bankHeld := holdOut(fixture.Messages(t, "banking77", "train"), bankTen, rng)
	clinc, clincHeld := fixture.Messages(t, "clinc150", "train-10"), fixture.Messages(t, "clinc150", "val")
	outOfScope := fixture.Messages(t, "clinc150", "out-of-scope-val")

	all := []episode{
		{"banking77, 10", fixture.OptionsFrom(bankTen), slices.Concat(bankHeld, outOfScope), 1},
		{"banking77, all", fixture.OptionsFrom(bank), slices.Concat(bankHeld, outOfScope), 1},
		{"clinc150, 10", fixture.OptionsFrom(clinc), slices.Concat(clincHeld, slices.Repeat(outOfScope, 8)), 1},
	}
	// Banking77's labels overlap, so most of its misfits come from elsewhere.
	bankMisfits := slices.Concat(draw(rng, bankHeld, 50), outOfScope)
	for range 40 {
		for _, counts := range [][]int{{0}, {1}, {3}, {10}, {0, 1, 3, 10, 100}} {
			group := fmt.Sprint("small, ", counts)
			all = append(all,
				subset(rng, group, 1+rng.IntN(8), counts, bank, bankHeld, bankMisfits),
				subset(rng, group, 1+rng.IntN(8), counts, clinc, clincHeld, clincHeld))
		}
	}
	for range 5 {
		all = append(all,
			subset(rng, "large, uneven", 40, []int{0, 1, 3, 10, 100}, bank, bankHeld, outOfScope),
			subset(rng, "large, [0 1]", 100, []int{0, 0, 1}, clinc, clincHeld, outOfScope))
	}

	set := fixture.Described(t)
	for _, flow := range slices.Repeat(set.Flows, 10) {
		for _, group := range []string{"described", "described, keywords", "described, examples"} {
			e := episode{group: group, weight: 2}
			size := 1 + rng.IntN(len(flow))
			misfits := draw(rng, set.Misfits, 4*size)
			for i, o := range draw(rng, flow, len(flow)) {
				if i >= size {
					misfits = append(misfits, draw(rng, o.Messages, size)...)
					continue
				}
				switch group {
				case "described":
					o.Keywords = nil
				case "described, examples":
					messages := draw(rng, o.Messages, len(o.Messages))
					o.Keywords, o.Messages = messages[:2], messages[2:]
				}
				e.options = append(e.options, described(o.ID, o.When, o.Keywords...))
				for _, text := range o.Messages {
					e.messages = append(e.messages, fixture.Message{Text: text, Label: o.ID})
				}
			}
			for _, text := range draw(rng, misfits, len(e.messages)) {
				e.messages = append(e.messages, fixture.Message{Text: text, Label: fixture.Stay})
			}
			all = append(all, e)
		}
	}
	return append(all, episode{"clinc150, 10, typos", fixture.OptionsFrom(clinc), mistyped(rng, slices.Concat(draw(rng, clincHeld, 500), outOfScope)), 1})
}

// A trial is one message of an episode, examined.
type trial struct {
	*episode
	label      string
	contenders []Evidence
}

func (tr trial) right() int {
	return slices.IndexFunc(tr.contenders, func(e Evidence) bool { return tr.options[e.Option].ID == tr.label })
}

// An observation is some alternatives' signs, and the one that was right.
type observation struct {
	signs  [][]float64
	right  int
	weight float64
}

// fit finds the weights of a conditional logit model by Newton's method.
func fit(t *testing.T, weights []float64, observations []observation) {
	const ridge = 0.3
	n := len(weights)
	clear(weights)
	for range 15 {
		gradient, hessian := make([]float64, n), mat.NewSymDense(n, nil)
		for i, w := range weights {
			gradient[i] = ridge * w
			hessian.SetSym(i, i, ridge)
		}
		for _, o := range observations {
			p, mean := make([]float64, len(o.signs)), make([]float64, n)
			for i, s := range o.signs {
				p[i] = floats.Dot(weights, s)
			}
			Softmax(p)
			for i, s := range o.signs {
				floats.AddScaled(mean, p[i], s)
				hessian.SymRankOne(hessian, o.weight*p[i], mat.NewVecDense(n, s))
			}
			hessian.SymRankOne(hessian, -o.weight, mat.NewVecDense(n, mean))
			floats.AddScaled(gradient, o.weight, mean)
			floats.AddScaled(gradient, -o.weight, o.signs[o.right])
		}
		var step mat.VecDense
		must(t, step.SolveVec(hessian, mat.NewVecDense(n, gradient)))
		floats.Sub(weights, step.RawVector().Data)
	}
}

func calibrate(t *testing.T, trials []trial) (c calibration) {
	var which, fits []observation
	for _, tr := range trials {
		if o := (observation{right: tr.right(), weight: tr.weight}); o.right >= 0 {
			for _, e := range tr.contenders {
				o.signs = append(o.signs, e.signs())
			}
			which = append(which, o)
		}
	}
	fit(t, c.which[:], which)
	for _, tr := range trials {
		_, signs := c.rank(tr.contenders, len(tr.options)+1)
		fits = append(fits, observation{[][]float64{make([]float64, anySigns), signs}, min(1, tr.right()+1), tr.weight})
	}
	fit(t, c.any[:], fits)
	return c
}

// TestCalibrate prints the weights for calibration.go, and how they fare.
func TestCalibrate(t *testing.T) {
	all := episodes(t)
	meaning := open(t, "")
	remember(t, meaning, all)
	for name, lr := range map[string]*Learner{"withMeaning": meaning, "wordsAlone": New(nil, "words", hub.Options{})} {
		var trials []trial
		for i, e := range all {
			c := among(e.options...)
			l, err := lr.learn(t.Context(), c, lr.reader)
			must(t, err)
			if lr.reader != nil && l.dim() == 0 {
				t.Logf("%s: the encoder cannot read %v", e.group, c.Samples(0))
				continue
			}
			for _, m := range e.messages {
				contenders, err := lr.Examine(t.Context(), l, m.Text)
				must(t, err)
				trials = append(trials, trial{&all[i], m.Label, contenders})
			}
		}

		c := calibrate(t, trials)
		fmt.Printf("%s\nwhich: %.2f\nany: %.2f\n", name, c.which, c.any)
		groups := map[string]*fixture.Tally{}
		for _, tr := range trials {
			group := tr.group
			if i := slices.IndexFunc(tr.options, func(o turnout.Option) bool { return o.ID == tr.label }); i >= 0 && strings.Contains(group, "uneven") {
				group += fmt.Sprintf(", has %2d", min(tr.options[i].Examples.Len(), 11))
			}
			if groups[group] == nil {
				groups[group] = &fixture.Tally{}
			}
			q := fixture.Question(tr.options, "", "")
			answer := turnout.Answer{Question: q.ID}
			for i, p := range Settle(c.judge(tr.contenders, len(q.Options)), len(tr.options)) {
				answer.Probabilities = append(answer.Probabilities, turnout.Probability{Outcome: q.Options[i].ID, P: p})
			}
			best, even := answer.Probabilities.Ranked()[0], 1/float64(len(q.Options))
			groups[group].Add(tr.label, turnout.Answer{Choice: best.Outcome, Confidence: (best.P - even) / (1 - even)})
		}
		for _, group := range slices.Sorted(maps.Keys(groups)) {
			fmt.Printf("%-24s %v\n", group, groups[group])
		}
	}
}

// remember embeds all the episodes' texts in bulk, and keeps them on disk for the next run.
func remember(t *testing.T, lr *Learner, episodes []episode) {
	var texts []string
	for _, e := range episodes {
		for _, m := range e.messages {
			texts = append(texts, m.Text)
		}
		for _, o := range e.options {
			texts = append(texts, o.Examples.Texts()...)
		}
	}
	l, err := lr.Lesson(t.Context(), among(described("all", "", texts...)))
	must(t, err)
	for i, key := range l.textKeys {
		lr.reader.remembered.Add(key, l.embedding(i))
	}
}
