package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
)

const (
	// DefaultWrongMoveCost makes a move worth making when it is right four times in five.
	DefaultWrongMoveCost = 4
	// thresholdSteps gives thresholds 0.05 apart. Finer ones would only fit the cases' noise.
	thresholdSteps = 20
)

// TuneOptions adjust tuning. The zero value is ready to use.
type TuneOptions struct {
	Options
	// WrongMoveCost is how many needless stays are as bad as one wrong move; by
	// default, [DefaultWrongMoveCost].
	WrongMoveCost float64
	// Hosted, if set, takes the questions that the decider is unsure of, and the
	// hand-over point is tuned too. It is asked at most once about each turn.
	Hosted turnout.Decider
	// HandOver is the point in use. If it is nil, the flow's threshold serves.
	HandOver *float64
}

// A Tuning is how a suite fares at each threshold.
type Tuning struct {
	Flow     string `json:"flow"`
	Provider string `json:"provider"`
	Model    string `json:"model"`
	// Current is the flow's own threshold, and is among the rows.
	Current       float64       `json:"current"`
	Recommended   float64       `json:"recommended"`
	WrongMoveCost float64       `json:"wrong_move_cost"`
	Total         int           `json:"total"`
	Usage         turnout.Usage `json:"usage"`
	Rows          []Row         `json:"thresholds"`
	// HandOver is set if [TuneOptions.Hosted] was.
	HandOver *HandOverTuning `json:"hand_over,omitempty"`
}

// A Row counts, at one threshold, the turns that say where they should lead.
// A case counts up to the first turn that goes astray.
type Row struct {
	Threshold  float64 `json:"threshold"`
	RightMoves int     `json:"right_moves"`
	WrongMoves int     `json:"wrong_moves"`
	RightStays int     `json:"right_stays"`
	// WrongStays are turns that should have moved.
	WrongStays int `json:"wrong_stays"`
	// Passed counts the cases that never went astray.
	Passed int `json:"passed"`
}

// Tune plays the cases at every threshold and recommends one. It asks each
// question once, says replies as written, and does not check them.
func Tune(ctx context.Context, f *flow.Flow, decider turnout.Decider, cases []Case, opts TuneOptions) (*Tuning, error) {
	cases = Named(cases)
	t := &Tuning{Flow: f.Name(), Current: f.Threshold(), WrongMoveCost: cmp.Or(opts.WrongMoveCost, DefaultWrongMoveCost), Total: len(cases)}
	for _, threshold := range thresholds(f.Threshold()) {
		t.Rows = append(t.Rows, Row{Threshold: threshold})
	}
	if opts.Hosted != nil {
		t.HandOver = newHandOverTuning(*cmp.Or(opts.HandOver, &t.Current))
	}

	var (
		mu                sync.Mutex
		providers, models = set{}, set{}
		fault             error
	)
	err := forEach(ctx, f, cases, opts.Options, func(ctx context.Context, i int) error {
		asked := &memo{first: decider, hosted: opts.Hosted, threshold: f.Threshold(), handOver: opts.HandOver, turns: map[string]*memoTurn{}}
		tried, err := t.try(ctx, f.WithWrittenReplies(), asked, cases[i])

		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			fault = cmp.Or(fault, fmt.Errorf("case %q: %w", cases[i].Name, err))
			return err
		}
		t.count(cases[i], tried)
		t.Usage = t.Usage.Plus(asked.usage)
		for answer := range asked.answers {
			providers[answer.Provider], models[answer.Model] = true, true
		}
		return nil
	})
	if err := cmp.Or(err, fault); err != nil {
		return nil, err
	}
	if first := t.Rows[0]; first.RightMoves+first.WrongMoves+first.RightStays+first.WrongStays == 0 {
		return nil, errors.New(`no turn says where it should lead, so there is nothing to tune on; give turns a "state"`)
	}
	t.Provider, t.Model, t.Recommended = providers.join(), models.join(), t.recommend()
	if t.HandOver != nil {
		t.HandOver.Recommended = t.HandOver.recommend(t.WrongMoveCost)
	}
	return t, nil
}

// thresholds returns those worth trying, in rising order.
func thresholds(current float64) []float64 {
	all := []float64{current}
	for step := range thresholdSteps {
		all = append(all, float64(step)/thresholdSteps)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// A trial is one case's results at each threshold, and at each hand-over point if those are tuned.
type trial struct {
	byThreshold, byHandOver []Result
}

func (t *Tuning) try(ctx context.Context, f *flow.Flow, asked *memo, c Case) (tried trial, err error) {
	playOn := func(f *flow.Flow) Result {
		return play(ctx, f, flow.Models{Decider: asked}, c, manner{untilAstray: true})
	}
	tried.byThreshold, err = asked.sweep(thresholds(t.Current), func(threshold float64) Result { return playOn(f.WithThreshold(threshold)) })
	if err != nil || t.HandOver == nil {
		return tried, err
	}
	tried.byHandOver, err = asked.sweep(handOverPoints(t.HandOver.Current), func(point float64) Result {
		asked.handOver = &point
		return playOn(f)
	})
	return tried, err
}

func (t *Tuning) count(c Case, tried trial) {
	for row, result := range tried.byThreshold {
		t.Rows[row].count(c, result)
	}
	for row, result := range tried.byHandOver {
		t.HandOver.Rows[row].count(c, result)
	}
}

func (r *Row) count(c Case, result Result) {
	for i, step := range c.Turns {
		if i == len(result.Turns) { // some move ended the conversation too soon
			r.WrongMoves++
			return
		}
		switch turn := result.Turns[i]; {
		case step.Say == "" && turn.Astray: // no threshold judged this turn
			return
		case step.Say == "" || !step.checksRoute():
		case turn.Astray && turn.Reason == flow.Moved:
			r.WrongMoves++
			return
		case turn.Astray:
			r.WrongStays++
			return
		case turn.Reason == flow.Moved:
			r.RightMoves++
		default:
			r.RightStays++
		}
	}
	r.Passed++
}

// recommend returns the threshold at which mistakes cost least.
func (t *Tuning) recommend() float64 {
	cost := func(r Row) float64 { return r.mistakes(t.WrongMoveCost) }
	least := cost(slices.MinFunc(t.Rows, func(a, b Row) int { return cmp.Compare(cost(a), cost(b)) }))
	var best []float64
	for _, row := range t.Rows {
		if cost(row) == least {
			best = append(best, row.Threshold)
		}
	}
	return among(best, t.Current)
}

// mistakes weighs what went astray, in wrong stays.
func (r *Row) mistakes(wrongMoveCost float64) float64 {
	return wrongMoveCost*float64(r.WrongMoves) + float64(r.WrongStays)
}

// among picks one of some equally good settings: the current one, or else the
// middle, which has a margin on both sides.
func among(best []float64, current float64) float64 {
	if slices.Contains(best, current) {
		return current
	}
	return best[len(best)/2]
}
