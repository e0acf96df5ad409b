package store

import (
	"bytes"
	"testing"
	"time"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browselog"
)

var notText = []byte{0xff, 0xd8, 0, 0xfe}

// addBrowserRun stores a run whose one entry has a picture.
func addBrowserRun(t *testing.T, db *DB, run BrowserRun) string {
	t.Helper()
	run.ID = NewID()
	must(0, db.SaveBrowserRun(t.Context(), run, browselog.Entry{Seq: 1, Frame: 1, Screenshot: notText}))
	return run.ID
}

// addSuiteRun stores a run with one attempt, which began just now and has ended.
func addSuiteRun(t *testing.T, db *DB, status RunStatus, began time.Time) string {
	t.Helper()
	run, report := SuiteRun{ID: NewID(), Status: status, CreatedAt: began}, new(qa.Report)
	if status == Running {
		report = nil
	}
	must(0, db.SaveSuiteRun(t.Context(), run, report))
	addBrowserRun(t, db, BrowserRun{SuiteRun: run.ID, Status: Done, CreatedAt: Now()})
	return run.ID
}

func TestAPictureSurvivesABackup(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		from, to := openEmpty(t), openEmpty(t)
		id := addBrowserRun(t, from, BrowserRun{Status: Done})
		file := backupOf(t, from)
		must(to.Restore(t.Context(), bytes.NewReader(file)))
		again := must(to.Restore(t.Context(), bytes.NewReader(file)))
		if got := must(to.Frame(t.Context(), id, 5)); !bytes.Equal(got, notText) || again.Skipped.BrowserRuns != 1 {
			t.Errorf("the picture is %x, and a second restore gave %+v", got, again)
		}
	})
}

func TestPruneTakesAttemptsWithTheirSuiteRun(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db, old := openEmpty(t), time.Unix(1, 0)
		for _, status := range []RunStatus{Done, Running} {
			for _, began := range []time.Time{old, Now()} {
				addSuiteRun(t, db, status, began)
				addBrowserRun(t, db, BrowserRun{Status: status, CreatedAt: began})
			}
		}
		cutoff, want := time.Now().Add(-time.Hour), Counts{BrowserRuns: 2, SuiteRuns: 1}
		if counted, removed := must(db.Prunable(t.Context(), cutoff)), must(db.Prune(t.Context(), cutoff)); counted != want || removed != want {
			t.Errorf("counted %+v and removed %+v", counted, removed)
		}
		if left := must(db.Size(t.Context())).Counts; left != (Counts{BrowserRuns: 6, SuiteRuns: 3}) || rowsIn(db, "browser_frames") != 6 {
			t.Errorf("left %+v", left)
		}
	})
}

func TestWhatACrashCutOffIsMarkedAndWaitsForNobody(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db := openEmpty(t)
		id, suite := addBrowserRun(t, db, BrowserRun{Status: Running, Pending: &Approval{Seq: 1}}), addSuiteRun(t, db, Running, Now())
		if _, _, err := db.FailBrowsing(t.Context(), db.Node(), "cut off"); err != nil {
			t.Fatal(err)
		}
		run := must(db.BrowserRun(t.Context(), id))
		if run.Status != Failed || run.Error != "cut off" || run.Pending != nil || must(db.SuiteRun(t.Context(), suite)).Status != Failed {
			t.Errorf("the run is %+v", run)
		}
		if attempt := must(db.Attempts(t.Context(), suite))[0]; attempt.Status != Done {
			t.Errorf("an attempt that had ended is now %+v", attempt)
		}
	})
}

func TestEveryEntryOfALongRunIsReadInOrder(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db, run := openEmpty(t), BrowserRun{ID: NewID(), Status: Done}
		entries := make([]browselog.Entry, 2*entriesAtOnce+1)
		for i := range entries {
			entries[i].Seq = i + 1
		}
		must(0, db.SaveBrowserRun(t.Context(), run, entries...))
		last := 1
		must(0, db.EachEntry(t.Context(), run.ID, last, func(e browselog.Entry) error {
			if last++; e.Seq != last {
				t.Fatalf("got %d, want %d", e.Seq, last)
			}
			return nil
		}))
		if last != len(entries) {
			t.Errorf("read up to %d", last)
		}
	})
}
