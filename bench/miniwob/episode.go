package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// episodeTime is generous: the benchmark's own ten seconds measure the machine.
const episodeTime = time.Minute

//go:embed episode.js
var episodeScript string

// An episode is one seeded instance of a task.
type episode struct {
	task string
	seed int
}

// An outcome is how an episode went. The page alone judges it.
type outcome struct {
	utterance string
	reward    float64
	result    agent.Result
}

// won leaves out the partial credit that some tasks give.
func (o outcome) won() bool { return o.reward >= 1 }

// A player chooses how to play, once it has read the instruction.
type player func(utterance string) (agent.Policy, agent.Options)

// play runs the episode on the pages in dir, which is the package's html folder.
func (e episode) play(ctx context.Context, chromium *browser.Browser, dir string, p player) (outcome, error) {
	source, err := os.ReadFile(filepath.Join(dir, "miniwob", e.task+".html"))
	if err != nil {
		return outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, episodeTime)
	defer cancel()
	told := map[string]chan string{"utterance": make(chan string, 1), "reward": make(chan string, 1)}
	server := httptest.NewServer(site(dir, source, told))
	defer server.Close()

	page, err := chromium.Open(ctx, fmt.Sprintf("%s/miniwob/task?seed=%d", server.URL, e.seed), browser.PageOptions{})
	if err != nil {
		return outcome{}, err
	}
	defer page.Close()
	var o outcome
	select {
	case o.utterance = <-told["utterance"]:
	case <-ctx.Done():
		return o, fmt.Errorf("%s did not start: %w", e.task, ctx.Err())
	}

	policy, opts := p(o.utterance)
	opts.Irreversible = agent.Allow // the tasks send mail and delete it
	untilJudged := agent.PolicyFunc(func(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
		if len(told["reward"]) > 0 {
			return agent.Proposal{Stop: agent.Done}, nil
		}
		return policy.Next(ctx, now)
	})
	o.result, err = agent.Run(ctx, page, untilJudged, agent.Task{Goal: o.utterance}, opts)
	if len(told["reward"]) > 0 {
		o.reward, err = strconv.ParseFloat(<-told["reward"], 64)
	}
	return o, err
}

// site serves one task's page, and passes on the first thing of each kind that it tells.
func site(dir string, source []byte, told map[string]chan string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(dir)))
	mux.HandleFunc("GET /miniwob/task", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:") // some pages name outside hosts
		fmt.Fprintf(w, "%s<script>addEventListener('DOMContentLoaded', () => {%s})</script>", source, episodeScript)
	})
	mux.HandleFunc("POST /episode/{what}", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a broken body fails to parse later
		select {
		case told[r.PathValue("what")] <- string(body):
		default:
		}
	})
	return mux
}
