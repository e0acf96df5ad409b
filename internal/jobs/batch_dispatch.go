package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

const (
	// collectEvery is how often a submitter looks for results.
	collectEvery = 50 * time.Millisecond
	// maxOfferBytes bounds the inputs that are sent in one statement, but for the last.
	maxOfferBytes = 8 << 20
	// maxListed is the most jobs that River lists in one call.
	maxListed = 10_000
)

// A dispatcher is the one goroutine that speaks to the database for a batch.
// Whatever fails is left as it was, and so is done again in the next round.
type dispatcher struct {
	*Batch
	out      map[int]*call
	made     int   // calls
	settled  []int // tasks whose rows can go
	nextBeat time.Time

	deserted, away bool // what has been said of the workers, and of the database
}

func (d *dispatcher) run(ctx context.Context) error {
	tick := time.NewTicker(collectEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case c := <-d.calls:
			d.made++
			c.N, c.Offer, d.out[d.made] = d.made, 1, c
		case <-tick.C:
			err := d.round(ctx)
			if errors.Is(err, store.ErrNoBatch) {
				return fmt.Errorf("%w, as workers remove one whose submitter is silent for %s; run it again", err, abandonedAfter)
			}
			if err != nil && ctx.Err() == nil {
				d.waitOut(ctx, err)
			}
			d.away = err != nil
		}
	}
}

// waitOut gives the database time, and holds no missed beat against a worker, which could not reach it either.
func (d *dispatcher) waitOut(ctx context.Context, err error) {
	if !d.away {
		d.say("waiting for the database: " + err.Error())
	}
	for _, c := range d.out {
		c.missed = 0
	}
	wait.For(ctx, retryAfter)
}

func (d *dispatcher) round(ctx context.Context) error {
	for _, step := range []func(context.Context) error{d.beat, d.collect, d.offer} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// collect hands over the results that have come, and withdraws the tasks that nobody waits for.
func (d *dispatcher) collect(ctx context.Context) error {
	finished, err := d.db.FinishedTasks(ctx, d.id)
	if err != nil {
		return err
	}
	for _, t := range finished {
		if c := d.out[t.N]; c != nil {
			c.finished <- t
			d.settle(c)
		}
	}
	for _, c := range d.out {
		select {
		case <-c.abandoned:
			d.settle(c)
		default:
		}
	}
	if len(d.settled) > 0 {
		if err = d.db.DeleteTasks(ctx, d.id, d.settled); err == nil {
			d.settled = nil
		}
	}
	return err
}

func (d *dispatcher) settle(c *call) {
	delete(d.out, c.N)
	d.settled = append(d.settled, c.N)
}

// offer stores the tasks that have no job, and adds one for each. Should that be
// repeated, a task has two jobs, of which only one can claim it.
func (d *dispatcher) offer(ctx context.Context) error {
	var tasks []store.Task
	var jobs []river.InsertManyParams
	size := 0
	byRank := func(a, b *call) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.N-b.N) }
	for _, c := range slices.SortedFunc(maps.Values(d.out), byRank) {
		if c.job == 0 && size < maxOfferBytes {
			tasks, size = append(tasks, c.Task), size+len(c.Input)
			jobs = append(jobs, river.InsertManyParams{Args: offer{d.id, c.N, c.Offer}, InsertOpts: &river.InsertOpts{Queue: taskQueue}})
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	if err := d.db.OfferTasks(ctx, d.id, tasks); err != nil {
		return err
	}
	added, err := d.client.InsertMany(ctx, jobs)
	for i, result := range added {
		d.out[tasks[i].N].job = result.Job.ID
	}
	return err
}

// beat shows that the submitter is alive, and sees whether the workers are.
func (d *dispatcher) beat(ctx context.Context) error {
	if time.Now().Before(d.nextBeat) {
		return nil
	}
	workers, err := d.db.RenewBatch(ctx, d.id, lapseBeats*beatEvery)
	if err != nil {
		return err
	}
	if workers == 0 && !d.deserted && !d.away {
		d.say("no worker is running, so this waits for one; start `turnout worker` with the same --db")
		d.deserted = true
	}
	d.deserted, d.nextBeat = d.deserted && workers == 0, time.Now().Add(beatEvery)
	return d.reclaim(ctx)
}

// reclaim finds the tasks that neither wait in the queue nor are being played, and has them offered again.
func (d *dispatcher) reclaim(ctx context.Context) error {
	waiting, err := d.waiting(ctx)
	if err != nil {
		return err
	}
	unfinished, err := d.db.UnfinishedTasks(ctx, d.id)
	if err != nil {
		return err
	}
	for _, t := range unfinished {
		switch c := d.out[t.N]; {
		case c == nil:
		case c.job == 0 || waiting[c.job] || t.Beats != c.Beats:
			c.Beats, c.missed = t.Beats, 0
		case c.missed+1 < lapseBeats:
			c.missed++
		case c.Offer < maxOffers:
			c.Offer, c.job = c.Offer+1, 0
		default:
			lost, _ := encode(reply{Failure: fmt.Sprintf("%d workers in turn were lost while playing this; see why they stopped", maxOffers)}) // it is short text
			err = errors.Join(err, d.db.EndTask(ctx, d.id, t.N, lost))
		}
	}
	return err
}

// waiting returns the batch's jobs that no worker has fetched.
func (d *dispatcher) waiting(ctx context.Context) (map[int64]bool, error) {
	var ids []int64
	for _, c := range d.out {
		ids = append(ids, c.job)
	}
	waiting := map[int64]bool{}
	for some := range slices.Chunk(ids, maxListed) {
		list, err := d.client.JobList(ctx, river.NewJobListParams().IDs(some...).States(rivertype.JobStateAvailable).First(len(some)))
		if err != nil {
			return nil, err
		}
		for _, job := range list.Jobs {
			waiting[job.ID] = true
		}
	}
	return waiting, nil
}
