package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout/internal/app"
)

const endlessFlow = `to: [refund, parcel]
states:
  welcome: {reply: Hello}
  refund: {reply: Refunding, examples: [refund my money]}
  parcel: {reply: Tracking, examples: [track the parcel]}
`

// A process is `turnout serve`.
type process struct {
	t   *testing.T
	url string
	// kill sends SIGKILL, and waits for the end.
	kill func()
}

func serveFolder(t *testing.T, dir string) *process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "turnout", "serve", dir, "--json", "--addr", "127.0.0.1:0", "--provider", "lexical", "--rate", "1000000")
	cmd.Env, cmd.Stderr = append(os.Environ(), "TURNOUT_TOKEN=token"), os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill := sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(kill)
	var served struct{ URL string }
	if err := json.NewDecoder(out).Decode(&served); err != nil {
		t.Fatal(err)
	}
	return &process{t: t, url: served.URL + "api/", kill: kill}
}

// call returns an error only if no whole answer came. A refusal fails the test.
func (p *process) call(method, path, key, body string) (string, error) {
	req, err := http.NewRequestWithContext(p.t.Context(), method, p.url+path, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	req.Header = http.Header{"Authorization": {"Bearer token"}, "Content-Type": {"application/json"}, "Idempotency-Key": {key}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= http.StatusBadRequest {
		p.t.Errorf("%s %s: %s", method, path, answer)
	}
	return string(answer), err
}

func (p *process) dialogue(method, path string) (d app.Dialogue) {
	p.t.Helper()
	answer, err := p.call(method, path, "", "")
	if err != nil || json.Unmarshal([]byte(answer), &d) != nil {
		p.t.Fatalf("%s: %v: %s", path, err, answer)
	}
	return d
}

func nthMessage(n int) string {
	return fmt.Sprint([]string{"refund my money ", "track the parcel "}[n%2], n)
}

// send sends a conversation's nth message, under a key of its own.
func (p *process) send(id string, n int) (string, error) {
	return p.call("POST", "conversations/"+id+"/messages", fmt.Sprint("key-", n), fmt.Sprintf(`{"text": %q}`, nthMessage(n)))
}

func folderWithEndlessFlow(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "desk.yaml"), []byte(endlessFlow), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestKillingTheServerLosesAndRepeatsNoTurn(t *testing.T) {
	const clients, kills, turnsBetweenKills = 32, 3, 200
	dir := folderWithEndlessFlow(t)
	server := serveFolder(t, dir)
	acknowledged := map[string]*[]string{} // the answers, by conversation
	for range clients {
		acknowledged[server.dialogue("POST", "flows/desk/conversations").ID] = new([]string)
	}

	for range kills {
		var load sync.WaitGroup
		var turns atomic.Int64
		for id, answers := range acknowledged {
			load.Go(func() {
				for answer, err := server.send(id, len(*answers)); err == nil; answer, err = server.send(id, len(*answers)) {
					if *answers = append(*answers, answer); turns.Add(1) == turnsBetweenKills {
						server.kill()
					}
				}
			})
		}
		load.Wait()
		if turns.Load() < turnsBetweenKills {
			t.Fatal("the server stopped answering before it was killed")
		}

		server = serveFolder(t, dir)
		unanswered := 0
		for id, answers := range acknowledged {
			unanswered += checkRecovery(t, server, id, answers)
		}
		t.Logf("%d turns were stored but not yet acknowledged", unanswered)
	}
}

// checkRecovery retries every message of a conversation, the one that was cut
// off too. It returns 1 if that one had been stored.
func checkRecovery(t *testing.T, server *process, id string, answers *[]string) int {
	t.Helper()
	extra := len(server.dialogue("GET", "conversations/"+id).Turns) - len(*answers)
	if extra != 0 && extra != 1 {
		t.Fatalf("%d turns were acknowledged, and %d are stored", len(*answers), len(*answers)+extra)
	}
	for n := range len(*answers) + 1 {
		again, err := server.send(id, n)
		if n == len(*answers) {
			*answers = append(*answers, again)
		}
		if err != nil || again != (*answers)[n] {
			t.Fatalf("message %d was answered\n%s\nand on its retry\n%s%v", n, (*answers)[n], again, err)
		}
	}
	got := server.dialogue("GET", "conversations/"+id)
	if got.TurnCount != len(*answers) || len(got.Turns) != len(*answers) {
		t.Fatalf("%d messages made %d turns", len(*answers), got.TurnCount)
	}
	for n, turn := range got.Turns {
		if turn.Message != nthMessage(n) {
			t.Fatalf("turn %d heard %q", turn.Number, turn.Message)
		}
	}
	return extra
}

func TestHistoryCommandsWorkBesideAServer(t *testing.T) {
	dir := folderWithEndlessFlow(t)
	server := serveFolder(t, dir)
	id := server.dialogue("POST", "flows/desk/conversations").ID
	if _, err := server.send(id, 0); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"backup saved.gz --dir elsewhere", "there is no history"},
		{"backup saved.gz", "Saved 1 conversation and 0 runs to saved.gz"},
		{"backup saved.gz", "saved.gz exists"},
		{"prune", `"older-than-days" not set`},
		{"prune --older-than-days 0 --dry-run", "Would remove 1 conversation"},
		{"prune --older-than-days 0 --json", `{"conversations":1,"runs":0,"browser_runs":0,"suite_runs":0}`},
		{"restore desk.yaml", "desk.yaml: this is not a backup"},
		{"restore saved.gz", "Restored 1 conversation"},
		{"restore saved.gz", "left as they are: 1 conversation"},
		{"restore saved.gz --db new.db", "Restored 1 conversation"},
	} {
		cmd := exec.CommandContext(t.Context(), "turnout", strings.Fields("history "+step[0])...)
		cmd.Dir = dir
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), step[1]) {
			t.Errorf("%s: %s", step[0], out)
		}
	}
	if got := server.dialogue("GET", "conversations/"+id); len(got.Turns) != 1 {
		t.Errorf("got %+v", got)
	}
}
