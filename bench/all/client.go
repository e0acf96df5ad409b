//go:build linux

package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// pause waits before another look at a job that began at start. Looking costs CPU
// time, so the pauses grow, and add at most a tenth to a long job.
func pause(start time.Time) { time.Sleep(max(20*time.Millisecond, time.Since(start)/10)) }

var token = rand.Text()

// object is JSON to send, as a client in another language would write it.
type object = map[string]any

// serve starts `turnout serve` in the trial's folder.
func (t *trial) serve() error {
	cmd := t.command(turnoutRole, "serve", "--json", "--addr", "127.0.0.1:0", "--rate", "1000000")
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	t.closers = append(t.closers, func() error {
		http.DefaultClient.CloseIdleConnections()
		return errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())
	})
	var served struct{ URL string }
	err = json.NewDecoder(out).Decode(&served)
	t.server = strings.TrimSuffix(served.URL, "/")
	return err
}

func (t *trial) get(path string) reply { return t.request(http.MethodGet, path, "", reply{}) }

func (t *trial) post(path string, body any) reply {
	text, err := json.Marshal(body)
	return t.request(http.MethodPost, path, "application/json", reply{string(text), err})
}

func (t *trial) request(method, path, kind string, body reply) reply {
	req, err := http.NewRequestWithContext(t.ctx, method, t.server+path, bytes.NewBufferString(body.text))
	if err := cmp.Or(body.err, err); err != nil {
		return reply{err: err}
	}
	req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {kind}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return reply{err: err}
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s %s: %.600s", method, path, text)
	}
	return reply{string(text), err}
}

// await returns a run that was started, from under path, once it has ended.
func (t *trial) await(path string, run reply) reply {
	path += run.get("id")
	for start := time.Now(); run.err == nil && slices.Contains([]string{"queued", "running"}, run.get("status")); {
		pause(start)
		run = t.get(path)
	}
	return run
}

// follow returns the last event on the stream of something that was started under path.
func (t *trial) follow(path string, started reply) reply {
	if started.err != nil {
		return started
	}
	stream := t.get(path + started.get("id") + "/stream")
	stream.text = stream.text[max(strings.LastIndex(stream.text, "\ndata:"), 0):]
	return stream
}

// connect starts `turnout mcp` in the trial's folder.
func (t *trial) connect() (err error) {
	transport := &mcp.CommandTransport{Command: t.command(turnoutRole, "mcp"), TerminateDuration: patience}
	if t.session, err = mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(t.ctx, transport, nil); err == nil {
		t.closers = append(t.closers, t.session.Close)
	}
	return err
}

func (t *trial) tool(name string, args object) reply {
	result, err := t.session.CallTool(t.ctx, &mcp.CallToolParams{Name: name, Arguments: args})
	if err != nil {
		return reply{err: err}
	}
	var r reply
	for _, content := range result.Content {
		if content, ok := content.(*mcp.TextContent); ok {
			r.text += content.Text
		}
	}
	if result.IsError {
		r.err = fmt.Errorf("%s: %s", name, r.text)
	}
	return r
}
