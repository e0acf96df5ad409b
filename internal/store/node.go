package store

import (
	"context"
	"time"
)

// A Note is a few words from one node to the others. It may be lost, so it says
// where to look, and never holds what the history does not.
type Note struct {
	Topic string `json:"topic"`
	// ID is the conversation or the run that it is about.
	ID string `json:"id,omitempty"`
	// From is set in sending. To, if set, is the only node that hears it.
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	// Ticket pairs a request with its reply. Seq and Yes are for the topic to define.
	Ticket string `json:"ticket,omitempty"`
	Seq    int    `json:"seq,omitempty"`
	Yes    bool   `json:"yes,omitempty"`
}

// Missed is the topic of a note which says that others may have been lost.
const Missed = "missed"

// A membership is an engine's way for a process to be known to the others.
type membership interface {
	// join shows that a node is alive, until leave is called or the process ends.
	join(ctx context.Context, node string, hear func(Note)) (leave func(), err error)
	present(ctx context.Context, node string) (bool, error)
	// grace is how long a node may be absent and yet alive.
	grace() time.Duration
	tell(Note)
}

// Node is the name of this process among those that share the history.
func (db *DB) Node() string { return db.node }

// Join makes this process a node: until it leaves, the runs that it stores are
// known to be in hand. On PostgreSQL, hear is called with the other nodes' notes,
// one at a time.
func (db *DB) Join(ctx context.Context, hear func(Note)) (leave func(), err error) {
	return db.join(ctx, db.node, hear)
}

// Tell sends a note to the other nodes on PostgreSQL, and never waits.
func (db *DB) Tell(note Note) {
	note.From = db.node
	db.tell(note)
}

const selectUnended = `SELECT id, node FROM runs WHERE ` + unended + `
	UNION ALL SELECT id, node FROM suite_runs WHERE ` + unended + `
	UNION ALL SELECT id, node FROM browser_runs WHERE ` + unended

// Player returns the node that has a run of any kind in hand, or "" if it has ended.
func (db *DB) Player(ctx context.Context, run string) (node string, err error) {
	nodes, err := collect(ctx, db, scanText, `SELECT node FROM (`+selectUnended+`) u WHERE id = $1`, run)
	if len(nodes) == 0 {
		return "", err
	}
	return nodes[0], nil
}

// A RollCall finds the nodes that have died. The zero value is ready to use.
type RollCall struct {
	absentSince map[string]time.Time
}

// Dead returns the dead nodes that have left runs unended. Call it every second or
// so: on PostgreSQL a node is dead only once it has been absent from every call for
// a while, since all nodes are absent just after the database restarts.
func (r *RollCall) Dead(ctx context.Context, db *DB) (dead []string, err error) {
	before := r.absentSince
	r.absentSince = nil // so that a failure starts the count again
	nodes, err := collect(ctx, db, scanText, `SELECT DISTINCT node FROM (`+selectUnended+`) u WHERE node <> $1`, db.node)
	if err != nil {
		return nil, err
	}
	absent := map[string]time.Time{}
	for _, node := range nodes {
		if present, err := db.present(ctx, node); err != nil {
			return nil, err
		} else if present {
			continue
		}
		if absent[node] = before[node]; absent[node].IsZero() {
			absent[node] = time.Now()
		}
		if time.Since(absent[node]) >= db.grace() {
			dead = append(dead, node)
		}
	}
	r.absentSince = absent
	return dead, nil
}

// FailBrowsing marks as failed the browser runs and the suite runs that a node
// has not ended, and returns their IDs.
func (db *DB) FailBrowsing(ctx context.Context, node, why string) (browserRuns, suiteRuns []string, err error) {
	if browserRuns, err = db.failUnended(ctx, "browser_runs", node, why); err != nil {
		return nil, nil, err
	}
	suiteRuns, err = db.failUnended(ctx, "suite_runs", node, why)
	return browserRuns, suiteRuns, err
}

func (db *DB) failUnended(ctx context.Context, table, node, why string) ([]string, error) {
	ids, err := collect(ctx, db, scanText, `SELECT id FROM `+table+` WHERE node = $1 AND `+unended, node)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	_, err = db.exec(ctx, `UPDATE `+table+` SET status = $1, error = $2 WHERE node = $3 AND `+unended, Failed, why, node)
	return ids, err
}
