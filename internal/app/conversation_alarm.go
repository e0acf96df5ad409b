package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

const (
	// maxRinging conversations fire their timers at once, so that one which waits
	// on a model holds up no other, and their turns share commits.
	maxRinging = 64
	// longestSleep bounds how late an alarm is found that this process was not
	// told of: one that was restored, or set by another process.
	longestSleep = 5 * time.Second
	// After a failure, a timer waits for as long again as it is overdue, which
	// doubles the pause each time, within these bounds.
	shortestSnooze, longestSnooze = time.Second, 5 * time.Minute
)

// An alarmClock rings for each conversation whose alarm is due. The history is
// its only memory, so it loses nothing when the process ends.
type alarmClock struct {
	db *store.DB
	// ring fires a conversation's timers. If it fails, it says since when one is due.
	ring    func(ctx context.Context, conversation string) (due time.Time, err error)
	resets  chan struct{}
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (a *alarmClock) start() {
	var ctx context.Context
	ctx, a.cancel = context.WithCancel(context.Background())
	a.resets = make(chan struct{}, 1)
	a.running.Go(func() { a.run(ctx) })
}

func (a *alarmClock) stop() {
	a.cancel()
	a.running.Wait()
}

// reset has the clock look again for the earliest alarm.
func (a *alarmClock) reset() { nudge(a.resets) }

func (a *alarmClock) run(ctx context.Context) {
	ringing, rung := map[string]bool{}, make(chan string, maxRinging)
	for ctx.Err() == nil {
		for len(rung) > 0 {
			delete(ringing, <-rung)
		}
		alarms, err := a.db.Alarms(ctx, maxRinging+1)
		if err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrUnavailable) { // which the store logs once
			slog.ErrorContext(ctx, "the timers could not be read", "error", err)
		}
		sleep := longestSleep
		for _, alarm := range alarms {
			if left := time.Until(alarm.At); left > 0 {
				sleep = min(sleep, left)
			} else if id := alarm.Conversation; !ringing[id] && len(ringing) < maxRinging {
				ringing[id] = true
				a.running.Go(func() {
					a.answer(ctx, alarm)
					rung <- id
					a.reset()
				})
			}
		}
		select {
		case <-time.After(sleep):
		case <-a.resets:
		case <-ctx.Done():
		}
	}
}

// answer rings for one alarm, and puts it off if that fails.
func (a *alarmClock) answer(ctx context.Context, alarm store.Alarm) {
	var due time.Time
	err := store.Persist(ctx, func() (err error) {
		due, err = a.ring(ctx, alarm.Conversation)
		return err
	})
	if err == nil || ctx.Err() != nil || errors.Is(err, store.ErrChanged) {
		return
	}
	pause := min(max(time.Since(due), shortestSnooze), longestSnooze)
	if !errors.Is(err, fault.ErrNotFound) {
		slog.WarnContext(ctx, "a timer failed", "conversation", alarm.Conversation, "retry_in", pause.Round(time.Second), "error", err)
	}
	if a.db.Snooze(ctx, alarm, time.Now().Add(pause)) != nil {
		wait.For(ctx, longestSleep) // the history takes no writes, so the pause is kept here
	}
}
