package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/pgtest"
)

// addRun stores a run of one case.
func addRun(t *testing.T, db *DB, status RunStatus) {
	t.Helper()
	run := must(db.CreateRun(t.Context(), "desk", Test, RunBasis{}, desk, nil))
	must(db.exec(t.Context(), `INSERT INTO run_cases (run, position, summary, turns) VALUES ($1, 0, '{}', '[]')`, run.ID))
	must(db.exec(t.Context(), `UPDATE runs SET status = $1, seconds = 1.5 WHERE id = $2`, status, run.ID))
}

func openFilled(t *testing.T) *DB {
	t.Helper()
	db := openEmpty(t)
	talk(t, db, "a", "none of \"these\"\n\u2028é\x00", "b")
	addRun(t, db, Done)
	return db
}

func backupOf(t *testing.T, db *DB) []byte {
	t.Helper()
	var file bytes.Buffer
	must(db.Backup(t.Context(), &file))
	return file.Bytes()
}

func unzip(file []byte) string {
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file))))))
}

func zip(text string) []byte {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return file.Bytes()
}

func TestABackupRestoresWholeIntoTheOtherDatabase(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		from, to := openFilled(t), openAt(t, pgtest.Database(t))
		if onPostgres(t) {
			to = openAt(t, filepath.Join(t.TempDir(), "history.db"))
		}
		addSuiteRun(t, from, Done, Now())
		file := backupOf(t, from)
		if got := must(to.Restore(t.Context(), bytes.NewReader(file))); got != (Restored{Counts: Counts{Conversations: 1, Runs: 1, BrowserRuns: 1, SuiteRuns: 1}}) {
			t.Errorf("restored %+v", got)
		}
		if diff := cmp.Diff(slices.Sorted(strings.Lines(unzip(file))), slices.Sorted(strings.Lines(unzip(backupOf(t, to))))); diff != "" {
			t.Error(diff)
		}
		everyTable := `SELECT name FROM sqlite_schema WHERE type = 'table'`
		if onPostgres(t) {
			everyTable = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
		}
		for _, name := range must(collect(t.Context(), from, scanText, everyTable)) {
			if prefix, _, _ := strings.Cut(name, "_"); !slices.Contains([]string{"sqlite", "goose", "river", "batch", "batches"}, prefix) && rowsIn(to, name) == 0 {
				t.Errorf("nothing of the table %s was restored", name)
			}
		}
	})
}

func TestABackupLeavesOutARunUnderWay(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		from, to := openFilled(t), openEmpty(t)
		addRun(t, from, Running)
		addSuiteRun(t, from, Running, Now())
		addBrowserRun(t, from, BrowserRun{Status: Running})
		if got := must(to.Restore(t.Context(), bytes.NewReader(backupOf(t, from)))); got.Counts != (Counts{Conversations: 1, Runs: 1}) {
			t.Errorf("restored %+v", got)
		}
	})
}

func TestABackupFromBeforeBrowserRunsRestores(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		var old []string
		for line := range strings.Lines(unzip(backupOf(t, openFilled(t)))) {
			if !strings.HasPrefix(line, `{"table":"suite_`) && !strings.HasPrefix(line, `{"table":"browser_`) {
				old = append(old, line)
			}
		}
		old[0] = `{"format":"turnout-history","version":2}` + "\n"
		if got := must(openEmpty(t).Restore(t.Context(), bytes.NewReader(zip(strings.Join(old, ""))))); got.Counts != (Counts{Conversations: 1, Runs: 1}) {
			t.Errorf("restored %+v", got)
		}
	})
}

func TestRestoreLeavesWhatIsThere(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		from, to := openEmpty(t), openFilled(t)
		c := talk(t, from, "a")
		must(to.Restore(t.Context(), bytes.NewReader(backupOf(t, from))))
		must(say(t, from, c, "b"))
		talk(t, from, "b")

		got := must(to.Restore(t.Context(), bytes.NewReader(backupOf(t, from))))
		if want := (Restored{Counts: Counts{Conversations: 1}, Skipped: Counts{Conversations: 1}}); got != want || rowsIn(to, "conversations") != 3 {
			t.Errorf("restored %+v", got)
		}
		must(say(t, to, c, "its own second turn"))
	})
}

func TestABadBackupRestoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		file, to := backupOf(t, openFilled(t)), openEmpty(t)
		refuses := func(t interface{ Errorf(string, ...any) }, file []byte, want string) {
			_, err := to.Restore(context.Background(), bytes.NewReader(file))
			if !errors.Is(err, fault.ErrInvalid) || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(want)) || rowsIn(to, "flow_versions") != 0 {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		text := unzip(file)
		refuses(t, []byte(text), "without unpacking")
		refuses(t, file[:len(file)-40], "cut short")
		refuses(t, zip(text[:strings.LastIndex(text, "{")]), "cut short")
		refuses(t, zip(text+text), "after the end")
		for _, c := range [][3]string{
			{`"version":`, `"version":9`, "upgrade Turnout"},
			{`"table":"runs"`, `"table":"runs; DROP TABLE turns"`, "no table"},
			{`"greeting"`, `"greeting) --"`, "no column"},
			{`{"rows":`, `{"rows":1`, "should have"},
			{`"desk","`, `"desk","x`, "foreign key"},
			{`"desk",`, `[],`, "not text"},
			{`"desk",`, ``, "values for"},
		} {
			refuses(t, zip(strings.Replace(text, c[0], c[1], 1)), c[2])
		}
		rapid.Check(t, func(t *rapid.T) { refuses(t, file[:rapid.IntRange(0, len(file)-1).Draw(t, "length")], "") })
	})
}
