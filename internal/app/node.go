package app

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

const (
	// replyWait is long enough for another node to close a run's pages.
	replyWait = 15 * time.Second
	// relayWait bounds how long a read for the news holds up the notes behind it.
	relayWait = 2 * time.Second
)

// The topics of notes. The news of a run has its kind for a topic.
const (
	conversationChanged = "conversation"
	stageChanged        = "stage"
	stopRun             = "stop"
	answerStep          = "answer"
	replied             = "reply"

	runNews        = "run"
	browserRunNews = "browser_run"
	suiteRunNews   = "suite_run"
)

// A node is a service's place among those that share its history.
type node struct {
	db   *store.DB
	news *newsroom
	// life ends as the service begins to close.
	life context.Context
	end  context.CancelFunc

	roll    store.RollCall
	working sync.WaitGroup
	tickets sync.Map // ticket → chan bool, of the requests that await a reply
}

func newNode(db *store.DB, news *newsroom) *node {
	n := &node{db: db, news: news}
	n.life, n.end = context.WithCancel(context.Background())
	return n
}

// Close stops calling the roll, and waiting for a database that is out of reach.
func (n *node) Close() error {
	n.end()
	n.working.Wait()
	return nil
}

// persist has a run's work wait out a restart of the database.
func (n *node) persist(f func() error) error { return store.Persist(n.life, f) }

// publish tells the listeners of every node how a run stands.
func (n *node) publish(kind, id string, run any) {
	n.news.Announce(kind, run)
	n.db.Tell(store.Note{Topic: kind, ID: id})
}

// ask sends a request to the node that plays a run, and returns its reply. That is
// false if no other node plays it.
func (n *node) ask(ctx context.Context, request store.Note) (yes bool, err error) {
	if request.To, err = n.db.Player(ctx, request.ID); err != nil || request.To == "" || request.To == n.db.Node() {
		return false, err
	}
	if n.db.Pool() == nil {
		return false, fault.Conflict("another server on the same file plays this run; send the request to that one")
	}
	reply := make(chan bool, 1)
	request.Ticket = store.NewID()
	n.tickets.Store(request.Ticket, reply)
	defer n.tickets.Delete(request.Ticket)
	n.db.Tell(request)
	select {
	case yes = <-reply:
		return yes, nil
	case <-time.After(replyWait):
		return false, fault.Conflict("the server that plays this run has not answered; see how the run stands, and try again")
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (n *node) reply(request store.Note, yes bool) {
	n.db.Tell(store.Note{Topic: replied, To: request.From, Ticket: request.Ticket, Yes: yes})
}

// hear acts on another node's note.
func (s *Service) hear(note store.Note) {
	ctx := s.node.life
	switch note.Topic {
	case store.Missed:
		s.Conversations.followers.tellAll()
		s.Conversations.alarms.reset()
		s.Viewer.followers.tellAll()
		s.dismissListeners()
	case conversationChanged:
		s.Conversations.followers.tell(note.ID)
	case stageChanged:
		s.Viewer.followers.tell(note.ID)
	case runNews, browserRunNews, suiteRunNews:
		s.relay(ctx, note.Topic, note.ID)
	case answerStep:
		s.node.reply(note, s.Viewer.answerHere(note.ID, note.Seq, note.Yes))
	case stopRun:
		go func() {
			s.node.reply(note, errors.Join(s.Runs.playing.halt(ctx, note.ID), s.Viewer.watched.halt(ctx, note.ID), s.Suites.playing.halt(ctx, note.ID)) == nil)
		}()
	case replied:
		if reply, waiting := s.node.tickets.LoadAndDelete(note.Ticket); waiting {
			reply.(chan bool) <- note.Yes
		}
	}
}

// relay tells this node's listeners how a run stands in the history.
func (s *Service) relay(ctx context.Context, kind, id string) {
	if !s.hasListeners() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, relayWait)
	defer cancel()
	var run any
	var err error
	switch kind {
	case runNews:
		run, err = s.Runs.current(ctx, id)
	case browserRunNews:
		run, err = s.DB.BrowserRun(ctx, id)
	case suiteRunNews:
		run, err = s.DB.SuiteRun(ctx, id)
	}
	if err == nil { // news may be missed
		s.Announce(kind, run)
	}
}
