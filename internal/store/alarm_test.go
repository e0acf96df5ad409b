package store

import (
	"bytes"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/flow"
)

var egg = must(flow.Parse("egg.yaml", []byte(`
states:
  boiling: {after: [{delay: 3m, target: ready}]}
  ready: {final: true}
`)))

func boil(t *testing.T, db *DB, at time.Time) Conversation {
	t.Helper()
	snapshot, _, err := egg.Begin(flow.Start{Now: at})
	c := Conversation{Flow: "egg", Opening: Opening{At: at}, Snapshot: must(snapshot, err)}
	must(0, db.AddConversation(t.Context(), &c, must(NewFlowVersion(egg))))
	return c
}

func TestAlarmsOutlastPruningAndABackup(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		from, to, noon := openFilled(t), openEmpty(t), time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
		second, first := boil(t, from, noon.Add(time.Nanosecond)), boil(t, from, noon)
		if got := must(from.Prune(t.Context(), time.Now().Add(time.Hour))); got.Conversations != 1 {
			t.Errorf("pruned %+v", got)
		}
		must(to.Restore(t.Context(), bytes.NewReader(backupOf(t, from))))
		want := []Alarm{{first.ID, noon.Add(3 * time.Minute)}, {second.ID, noon.Add(3*time.Minute + time.Microsecond)}}
		if diff := cmp.Diff(want, must(to.Alarms(t.Context(), 9))); diff != "" {
			t.Error(diff)
		}
		if got := must(to.Conversation(t.Context(), first.ID)); !got.Opening.At.Equal(noon) {
			t.Errorf("it began at %v", got.Opening.At)
		}
	})
}

func TestASnoozeLeavesANewerAlarm(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db := openEmpty(t)
		c := boil(t, db, time.Now().Add(-time.Hour))
		rung := must(db.Alarms(t.Context(), 1))[0]
		after, turn, err := egg.Tick(t.Context(), flow.Models{}, c.Snapshot)
		must(db.AppendTurn(t.Context(), c, Turn{Turn: must(turn, err)}, after))
		must(0, db.Snooze(t.Context(), rung, time.Now()))
		if got := must(db.Alarms(t.Context(), 1)); len(got) != 0 {
			t.Errorf("got %v", got)
		}
	})
}
