package store

import (
	"strings"
	"testing"
	"time"
)

func TestPruneRemovesOnlyWhatIsOld(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db := openEmpty(t)
		woken := talk(t, db)
		for range oldConversations.batch + 1 {
			talk(t, db, strings.Repeat("long ", 200))
		}
		for _, status := range []RunStatus{Done, Failed, Running} {
			addRun(t, db, status)
		}
		must(db.exec(t.Context(), `UPDATE conversations SET updated_at = 1`))
		must(db.exec(t.Context(), `UPDATE runs SET created_at = 1`))
		addRun(t, db, Done)
		// Its first turn keeps one version of the flow in use, and its move another. The one between is spare.
		must(say(t, db, woken, "a"))
		for _, threshold := range []float64{0.1, 0.2} {
			woken = must(db.Conversation(t.Context(), woken.ID))
			must(db.MoveConversation(t.Context(), woken, must(NewFlowVersion(desk.WithThreshold(threshold))), woken.Snapshot))
		}

		before, cutoff := must(db.Size(t.Context())), time.Now().Add(-time.Hour)
		want := Counts{Conversations: oldConversations.batch + 1, Runs: 2}
		if counted, removed := must(db.Prunable(t.Context(), cutoff)), must(db.Prune(t.Context(), cutoff)); counted != want || removed != want {
			t.Errorf("counted %+v and removed %+v, want %+v", counted, removed, want)
		}
		after := must(db.Size(t.Context()))
		if after.Counts != (Counts{Conversations: 1, Runs: 2}) || after.Turns != 1 || rowsIn(db, "run_cases") != 2 || rowsIn(db, "flow_versions") != 2 {
			t.Errorf("left %+v", after)
		}
		if after.Bytes > before.Bytes/4 && !onPostgres(t) { // which keeps the room for new rows
			t.Errorf("the file went from %d bytes to %d", before.Bytes, after.Bytes)
		}
		must(db.Turn(t.Context(), woken.ID, 1))
	})
}
