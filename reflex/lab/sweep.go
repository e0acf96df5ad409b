package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout"
)

const (
	// MaxSetups is as many as one plot can show.
	MaxSetups = 12
	// MaxMissions keeps a sweep's outcomes within 50 MB.
	MaxMissions = 100_000
	// waitingMissions is how many fly at once if they mostly wait for a model: enough to reach a host's rate limit.
	waitingMissions = 8
)

// A Sweep flies each of some set-ups on each of some seeds.
type Sweep struct {
	Setups  []Setup
	Seeds   Seeds
	Options Options
	// Parallel is how many missions fly at once; by default, one for each core.
	// It has no bearing on what code flies.
	Parallel int
	// MaxCostUSD stops the sweep once the models have cost that much; by default, [DefaultMaxCostUSD].
	MaxCostUSD float64

	// Keep, if set, is given each mission's log, by several goroutines at once. An error ends the sweep.
	Keep func(*Log) error
	// Progress, if set, is told of each mission that ends, one at a time.
	Progress func(done, total int)
	// Elsewhere, if set, flies the same sweep on a few of the seeds, in place of this
	// process. Parallel then counts its calls, and Keep is not called.
	Elsewhere func(ctx context.Context, part Seeds) (Flown, error)
}

// A Flight is what came of one seed.
type Flight struct {
	Seed uint64 `json:"seed"`
	Outcome
	// Arrivals has the second at which each drone arrived, or 0 if it did not.
	Arrivals []float64 `json:"arrivals_s"`
}

// A Series is the flights of one set-up. Those of several sweeps may be appended to one another, in any order.
type Series struct {
	Setup   Setup    `json:"setup"`
	Flights []Flight `json:"flights"`
}

// Total returns the sum of the flights.
func (s Series) Total() (total Outcome) {
	for _, f := range s.Flights {
		total = total.Plus(f.Outcome)
	}
	return total
}

// Flown is what a sweep flew.
type Flown struct {
	// Series has an entry for each set-up. All have the same seeds, in order.
	Series []Series `json:"series"`
	// Spent includes the missions that were cut short, and so left out.
	Spent turnout.Usage `json:"spent"`
	// Stopped says why some seeds were not flown, if the spending cap was reached.
	Stopped string `json:"stopped,omitempty"`
}

// NeedsModel reports whether any of the set-ups does.
func (s Sweep) NeedsModel() bool { return slices.ContainsFunc(s.Setups, Setup.NeedsModel) }

// Check returns what would keep the sweep from starting, its models aside.
func (s Sweep) Check() error {
	for _, setup := range s.Setups {
		if _, err := setup.Settled(); err != nil {
			return err
		}
	}
	switch err := s.Seeds.check(); {
	case err != nil:
		return err
	case len(s.Setups) == 0 || len(s.Setups) > MaxSetups:
		return fmt.Errorf("there are %d set-ups; give from 1 to %d", len(s.Setups), MaxSetups)
	case s.Seeds.Len()*len(s.Setups) > MaxMissions:
		return fmt.Errorf("that is %d missions, and one sweep flies %d at most; give fewer seeds", s.Seeds.Len()*len(s.Setups), MaxMissions)
	case s.Parallel < 0 || !(s.MaxCostUSD >= 0):
		return errors.New("neither the missions at once nor the spending cap can be negative")
	}
	return nil
}

// Fly flies the sweep. If the spending cap stops it, which is no error, it returns
// the seeds before the first that some set-up did not finish. To keep later ones
// too would favour the seeds that are quickly flown.
func (s Sweep) Fly(ctx context.Context) (Flown, error) {
	if err := s.Check(); err != nil {
		return Flown{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	spending := &budget{limit: cmp.Or(s.MaxCostUSD, DefaultMaxCostUSD), stop: stop}
	s.Options = spending.meter(s.Options)
	s.Options.Record = s.Keep != nil

	series := make([]Series, len(s.Setups))
	for i, setup := range s.Setups {
		series[i].Setup, _ = setup.Settled() // it has been checked
		series[i].Flights = make([]Flight, s.Seeds.Len())
	}
	if err := s.fill(ctx, series, spending); err != nil && !errors.Is(err, ErrSpent) {
		return Flown{}, err
	}

	flown, whole := Flown{Series: series, Spent: spending.spent()}, s.Seeds.Len()
	for _, one := range series {
		if gap := slices.IndexFunc(one.Flights, func(f Flight) bool { return f.Missions == 0 }); gap >= 0 {
			whole = min(whole, gap)
		}
	}
	for i := range series {
		series[i].Flights = series[i].Flights[:whole]
	}
	if whole < s.Seeds.Len() {
		flown.Stopped = fmt.Sprintf("%s after %d of %d seeds", spending.reached(), whole, s.Seeds.Len())
	}
	return flown, nil
}

// fill flies seed by seed, so that the set-ups stay level, and meet a host in the same mood.
func (s Sweep) fill(ctx context.Context, series []Series, spending *budget) error {
	if s.Elsewhere != nil {
		return s.fillElsewhere(ctx, series, spending)
	}
	parallel := runtime.GOMAXPROCS(0)
	if s.NeedsModel() {
		parallel = waitingMissions
	}
	missions, ctx := errgroup.WithContext(ctx)
	missions.SetLimit(cmp.Or(s.Parallel, parallel))
	var mu sync.Mutex
	done, total := 0, len(series)*s.Seeds.Len()
	for n := range total {
		if ctx.Err() != nil {
			return cmp.Or(missions.Wait(), context.Cause(ctx))
		}
		missions.Go(func() error {
			one, at := series[n%len(series)], n/len(series)
			flight, err := s.flight(ctx, one.Setup, s.Seeds.First+uint64(at))
			if err != nil {
				return cmp.Or(context.Cause(ctx), err)
			}
			mu.Lock()
			defer mu.Unlock()
			one.Flights[at] = flight
			done++
			if s.Progress != nil {
				s.Progress(done, total)
			}
			return nil
		})
	}
	return missions.Wait()
}

func (s Sweep) flight(ctx context.Context, setup Setup, seed uint64) (Flight, error) {
	m, err := NewMission(setup, seed, s.Options)
	if err != nil {
		return Flight{}, err
	}
	// A request that the stop cut short would count as the model's failure.
	if err := cmp.Or(m.Finish(ctx), context.Cause(ctx)); err != nil {
		return Flight{}, err
	}
	f := Flight{Seed: seed, Outcome: m.Outcome(), Arrivals: make([]float64, setup.Drones)}
	for i, d := range m.world.Drones {
		if d.Status == Arrived {
			f.Arrivals[i] = duration(d.Ended).Seconds()
		}
	}
	if s.Keep != nil {
		err = s.Keep(m.Log())
	}
	return f, err
}
