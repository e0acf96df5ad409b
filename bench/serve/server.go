package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"

	"github.com/turnout/turnout/internal/store"
)

const flowName = "bench"

// A server is a `turnout serve` process, and a client of it.
type server struct {
	cmd        *exec.Cmd
	url, token string
	client     http.Client
}

func startServer(ctx context.Context, dir string) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &server{token: rand.Text(), client: http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}}
	s.cmd = exec.CommandContext(ctx, self, "serve", dir, "--json", "--addr", "127.0.0.1:0", "--provider", *decider, "--rate", "1000000")
	if *history != "" {
		s.cmd.Args = append(s.cmd.Args, "--db", *history)
	}
	s.cmd.Env, s.cmd.Stderr = append(os.Environ(), "TURNOUT_TOKEN="+s.token), os.Stderr
	out, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	var served struct{ URL string }
	if err := json.NewDecoder(out).Decode(&served); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the server: %w", err), s.stop())
	}
	s.url = strings.TrimSuffix(served.URL, "/")
	return s, nil
}

func (s *server) stop() error {
	s.client.CloseIdleConnections()
	return errors.Join(s.cmd.Process.Signal(os.Interrupt), s.cmd.Wait())
}

// fetch makes a request as an application should, with an idempotency key.
func (s *server) fetch(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}, "Idempotency-Key": {rand.Text()}}
	resp, err := s.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s %s: %s", method, path, answer)
	}
	return answer, err
}

func (s *server) call(ctx context.Context, method, path string, body []byte, into any) error {
	answer, err := s.fetch(ctx, method, path, body)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, into)
}

func (s *server) start(ctx context.Context) (sender, error) {
	var conv struct{ ID string }
	err := s.call(ctx, "POST", "/api/flows/"+flowName+"/conversations", nil, &conv)
	return s.sender(ctx, conv.ID), err
}

func (s *server) sender(ctx context.Context, id string) sender {
	return func(message string) (bool, error) {
		body, _ := json.Marshal(map[string]string{"text": message}) // text always encodes
		var turn struct{ Done bool }
		err := s.call(ctx, "POST", "/api/conversations/"+id+"/messages", body, &turn)
		return turn.Done, err
	}
}

// A footprint is what a server has taken so far: bytes of memory, seconds of CPU, and its history.
type footprint struct {
	memory, cpu float64
	store.Size
}

func (s *server) footprint(ctx context.Context) (f footprint, err error) {
	metrics, err := s.fetch(ctx, "GET", "/metrics", nil)
	if err != nil {
		return f, err
	}
	for name, into := range map[string]*float64{"process_resident_memory_bytes": &f.memory, "process_cpu_seconds_total": &f.cpu} {
		_, value, _ := strings.Cut(string(metrics), "\n"+name+" ")
		if _, err := fmt.Sscan(value, into); err != nil {
			return f, fmt.Errorf("finding %s among the server's metrics: %w", name, err)
		}
	}
	err = s.call(ctx, "GET", "/api/storage", nil, &f.Size)
	return f, err
}
