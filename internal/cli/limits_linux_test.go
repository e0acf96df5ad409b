package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// memoryCap is in KB. The kernel refuses a process more, which then dies without a message of ours.
const memoryCap = 512 << 10

const (
	mb        = 1 << 20
	smallFlow = "states:\n  a: {to: [b]}\n  b: {when: Goodbye., final: true}\n"
)

// capped returns the command turnout, held to memoryCap, in a folder that has a flow and its cases.
func capped(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", fmt.Sprintf(`ulimit -d %d && exec turnout "$@"`, memoryCap), "sh"}, args...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "TURNOUT_PROVIDER=lexical", "TURNOUT_TOKEN=token", "GOMAXPROCS=2") // each thread's stack counts too
	save(t, cmd.Dir, "flow.yaml", text(smallFlow))
	save(t, cmd.Dir, "flow.test.yaml", text("cases: [{turns: [{say: Goodbye, state: b}]}]"))
	return cmd
}

// An input is made only when it is needed, as many are large.
type input func() string

func text(s string) input { return func() string { return s } }

// repeated is n times part, in which each # is its number, within a frame that has … for them.
func repeated(frame, part string, n int) input {
	return func() string {
		if !strings.Contains(part, "#") {
			return strings.Replace(frame, "…", strings.Repeat(part, n), 1)
		}
		var parts strings.Builder
		for i := range n {
			parts.WriteString(strings.ReplaceAll(part, "#", fmt.Sprint(i)))
		}
		return strings.Replace(frame, "…", parts.String(), 1)
	}
}

func nested(frame, opening, closing string, depth int) input {
	return text(strings.Replace(frame, "…", strings.Repeat(opening, depth)+strings.Repeat(closing, depth), 1))
}

func save(t *testing.T, dir, name string, in input) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(in()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCommandsRefuseWhatIsPastALimitWithinAMemoryCap(t *testing.T) {
	const suite = "base_url: http://127.0.0.1:1\n"
	for name, test := range map[string]struct {
		command string // whose last word is the file
		file    input
		size    int64 // of a file of zeros
		want    string
	}{
		"a flow's size":        {command: "flow check f.yaml", size: 33 * mb, want: "32 MB"},
		"a suite's size":       {command: "qa f.yaml", size: 33 * mb, want: "32 MB"},
		"a table's size":       {command: "flow test flow.yaml f.csv", size: 33 * mb, want: "32 MB"},
		"a request's size":     {command: "decide f.json", size: 33 * mb, want: "32 MB"},
		"a sign-in's size":     {command: "observe http://127.0.0.1:1 --sign-in f.json", size: 33 * mb, want: "32 MB"},
		"a scenario's size":    {command: "lab run --scenario f.yaml", size: 2 * mb, want: "1 MB"},
		"a mission log's size": {command: "lab replay f.json", size: 129 * mb, want: "128 MB"},
		"a report's size":      {command: "flow test flow.yaml --baseline f.json", size: 1025 * mb, want: "1024 MB"},

		"values":         {command: "flow check f.yaml", file: repeated("states: {a: {examples: […]}}", "x,", 15*mb), want: "2000000 values"},
		"nested YAML":    {command: "flow check f.yaml", file: nested("states: …", "[", "]", 500_000), want: "200"},
		"nested JSON":    {command: "flow import -o out.yaml f.json", file: nested(`{"id":"deep",…}`, `"states":{"a":{`, "}}", 2000), want: "200"},
		"nested SCXML":   {command: "flow import -o out.yaml f.scxml", file: nested("<scxml>…</scxml>", "<state>", "</state>", 100_000), want: "200"},
		"nested states":  {command: "flow check f.yaml", file: repeated("states: {…"+strings.Repeat("}}", 60)+"}", "s#: {states: {", 60), want: "50"},
		"aliases":        {command: "flow check f.yaml", file: repeated("states:\n  s: {when: &long "+strings.Repeat("x", mb)+"}\n…", "  s#: {when: *long}\n", 1000), want: "32 MB"},
		"rows":           {command: "flow test flow.yaml f.csv", file: repeated("text,label\n…", "hello,b\n", 2_000_000), want: "500000"},
		"cells":          {command: "flow test flow.yaml f.csv", file: repeated("text,label…", ",x", 10*mb), want: "5000000"},
		"states":         {command: "flow import -o out.yaml f.csv", file: repeated("text,label\n…", "hello #,label#\n", 50_001), want: "50000"},
		"SCXML elements": {command: "flow import -o out.yaml f.scxml", file: repeated("<scxml>…</scxml>", "<a/>", 5*mb), want: "500000"},
		"a state's id":   {command: "flow check f.yaml", file: repeated("states: {…: {}}", "a", 201), want: "200"},
		"a message":      {command: "flow test flow.yaml f.csv", file: repeated("text,label\n…,b", "hello ", mb), want: "32 KB"},

		"a suite's cases":  {command: "qa f.yaml", file: repeated(suite+"cases:\n…", "- {name: c#, steps: [Click A], expect: {text: A}}\n", 50_001), want: "50000"},
		"a case's steps":   {command: "qa f.yaml", file: repeated(suite+"cases: [{name: c, expect: {text: A}, steps: […]}]", "Click A,", 1001), want: "1000"},
		"a suite's facts":  {command: "qa f.yaml", file: repeated(suite+"facts: {…}\ncases: [{name: c, steps: [Click A], expect: {text: A}}]", "f#: x,", 501), want: "500"},
		"objects":          {command: "lab run --scenario f.yaml", file: repeated("objects:\n…", "- {at: {x: 900, y: 9}, radius: 1}\n", 501), want: "500"},
		"options":          {command: "decide f.json", file: repeated(`{"state":"x","questions":{"q":{"type":"choice","instructions":"?","criteria":{…"last":"x"}}}}`, `"o#":"x",`, 1_000_000), want: "255"},
		"a nested request": {command: "decide f.json", file: nested(`{"state": …}`, "[", "]", 500_000), want: "64"},

		"an empty mission log": {command: "lab replay f.json", file: repeated(`{"version":1,"rounds":[…{}]}`, "{},", 10*mb), want: "the longest mission"},
		"an empty report":      {command: "flow test flow.yaml --baseline f.json", file: repeated(`{"version":1,"cases":[…{}]}`, "{},", 10*mb), want: "nearly empty"},
	} {
		t.Run(name, func(t *testing.T) {
			args := strings.Fields(test.command)
			cmd, file := capped(t, args...), args[len(args)-1]
			if test.file != nil {
				save(t, cmd.Dir, file, test.file)
			} else if save(t, cmd.Dir, file, text("")); os.Truncate(filepath.Join(cmd.Dir, file), test.size) != nil {
				t.Fatal("the file could not be made")
			}
			out, _ := cmd.CombinedOutput()
			if said := string(out); cmd.ProcessState.ExitCode() != 2 || !strings.HasPrefix(said, "turnout: ") || !strings.Contains(said, test.want) {
				t.Errorf("got %s and %.600s; want status 2 and %q", cmd.ProcessState, said, test.want)
			}
		})
	}
}

func TestAServerRefusesWhatIsPastALimitWithinAMemoryCap(t *testing.T) {
	for name, test := range map[string]struct {
		route  string
		body   input
		status int // if not 400
		want   string
	}{
		"a body":        {"POST /api/conversations/{id}/messages", repeated(`{"text":"…"}`, "x", 2*mb), 413, "1 MB"},
		"a message":     {"POST /api/conversations/{id}/messages", repeated(`{"text":"…"}`, "x", mb/2), 0, "32 KB"},
		"data":          {"POST /api/conversations/{id}/events", repeated(`{"name":"e","data":{"a":"…"}}`, "x", mb/2), 0, "256 KB"},
		"a flow":        {"POST /api/flows/flow/check", repeated(`{"definition":"…"}`, "x", 49*mb), 413, "48 MB"},
		"empty states":  {"POST /api/flows/flow/check", repeated(`{"definition":{"states":[…{}]}}`, "{},", 15*mb), 0, "nearly empty"},
		"empty cases":   {"PUT /api/flows/flow/cases", repeated(`{"revision":"","cases":[…{}]}`, "{},", 15*mb), 0, "nearly empty"},
		"a reflex call": {"POST /api/reflex", repeated(`{"world":"…"}`, "x", 9*mb), 413, "8 MB"},
		"agents":        {"POST /api/reflex", repeated(`{"agents":[…{}]}`, "{},", 2*mb), 0, "256"},
		"a decision":    {"POST /v1/systemone", repeated(`{"state":"…"}`, "x", 32*mb+1), 413, "32 MiB"},
		"tokens":        {"POST /v1/systemone", repeated(`{"model":"jev-latest","state":"…","questions":{"q":{"type":"noul","instructions":"?"}}}`, "x ", 15*mb), 0, "tokens"},
		"a mission log": {"POST /api/lab/logs", repeated("…", " ", 129*mb), 413, "128 MB"},
		"a log's line":  {"POST /api/browser/logs", repeated("…", "x", 32*mb+1), 0, "32 MB"},
		"empty steps":   {"POST /api/browser/logs", repeated(`{"kind":"end","at":"2026-01-01T00:00:00Z","result":{"steps":[…{}]}}`, "{},", 10*mb), 0, "nearly empty"},
		"a sweep":       {"POST /api/lab/comparisons", text(`{"setups":[{},{"pilot":"baseline"}],"seeds":{"first":1,"last":1000000000}}`), 0, "100000"},
	} {
		t.Run(name, func(t *testing.T) {
			server := announced(t, capped(t, "serve", "--addr", "127.0.0.1:0"))
			var started struct{ ID string }
			if _, answer := call(t, server, "POST /api/flows/flow/conversations", "{}"); json.Unmarshal([]byte(answer), &started) != nil {
				t.Fatal(answer)
			}
			status, answer := call(t, server, strings.Replace(test.route, "{id}", started.ID, 1), test.body())
			if status != cmp.Or(test.status, http.StatusBadRequest) || !strings.Contains(answer, test.want) {
				t.Errorf("got %d %.600s; want %q", status, answer, test.want)
			}
			if status, answer := call(t, server, "POST /api/conversations/"+started.ID+"/messages", `{"text":"Goodbye"}`); status != http.StatusOK {
				t.Errorf("afterwards, a turn got %d %s", status, answer)
			}
		})
	}
}

// call sends a body only once the server has begun to read it.
func call(t *testing.T, server, route, body string) (status int, answer string) {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, _ := http.NewRequestWithContext(t.Context(), method, server+path, strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bearer token"}, "Content-Type": {"application/json"}, "Expect": {"100-continue"}}
	client := http.Client{Transport: &http.Transport{ExpectContinueTimeout: time.Minute, DisableKeepAlives: true}}
	resp, err := client.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	said, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(said)
}
