package store

import (
	"slices"
	"testing"
	"time"

	"github.com/turnout/turnout/flow/suite"
)

func TestOnlyANodeThatStaysAbsentIsDead(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		place := newPlace(t)
		player, other := openAt(t, place), openAt(t, place)
		leave := must(player.Join(t.Context(), func(Note) {}))
		run := must(player.CreateRun(t.Context(), "desk", Test, RunBasis{}, desk, nil))
		var roll RollCall
		if dead := must(roll.Dead(t.Context(), other)); len(dead)+len(roll.absentSince) > 0 || must(other.Player(t.Context(), run.ID)) != player.Node() {
			t.Fatalf("%v are dead and %v absent", dead, roll.absentSince)
		}

		leave()
		for must(other.present(t.Context(), player.Node())) {
			time.Sleep(time.Millisecond)
		}
		if onPostgres(t) {
			if dead := must(roll.Dead(t.Context(), other)); len(dead) > 0 {
				t.Error("it had no time to come back")
			}
			roll.absentSince[player.Node()] = time.Now().Add(-absenceGrace)
		}
		if dead := must(roll.Dead(t.Context(), other)); !slices.Equal(dead, []string{player.Node()}) {
			t.Errorf("the dead are %v", dead)
		}
	})
}

// A write whose answer was lost is sent again.
func TestARunsWritesAreSafeToRepeat(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		place := newPlace(t)
		db, other := openAt(t, place), openAt(t, place)
		run := must(other.CreateRun(t.Context(), "desk", Test, RunBasis{}, desk, nil))
		for range 2 {
			if !must(db.ClaimRun(t.Context(), run.ID)) || must(other.ClaimRun(t.Context(), run.ID)) {
				t.Fatal("the run is not the first claimant's alone")
			}
			must(0, db.AdvanceRun(t.Context(), run.ID, RunProgress{Done: 2, Results: map[int]suite.Result{0: {Passed: true}, 1: {}}}))
		}
		if run = must(db.Run(t.Context(), run.ID)); run.Passed != 1 || run.Failed != 1 || rowsIn(db, "run_cases") != 2 {
			t.Errorf("got %+v", run)
		}
	})
}
