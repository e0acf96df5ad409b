package server_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider"
)

const teamQuestion = `{"type":"choice","instructions":null,"criteria":{"shipping":"Parcels","billing":"Refunds","access":null}}`

func decision(state, question string) string {
	return `{"model":"jev-latest","state":` + state + `,"questions":{"q":` + question + `}}`
}

func gzipped(text string) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Bytes()
}

func zstdOf(text string, window int) []byte {
	w, _ := zstd.NewWriter(nil, zstd.WithWindowSize(window), zstd.WithSingleSegment(false), zstd.WithEncoderLevel(zstd.SpeedFastest))
	return w.EncodeAll([]byte(text), nil)
}

func TestDecisionsAreNeverRelayed(t *testing.T) {
	host := fakehost.New(t)
	s := start(t, setup{Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
	body := decision(`"I want a refund"`, teamQuestion)
	for encoding, sent := range map[string][]byte{"": []byte(body), "gzip": gzipped(body), "x-gzip": gzipped(body), "zstd": zstdOf(body, 8<<20)} {
		a := s.call("POST", "/v1/systemone", sent, "Content-Encoding", encoding, "Authorization", "Bearer "+appToken).is(200)
		got := gjson.Get(a.Body, "[answers.q.choice,answers.q.probabilities.@keys]").Raw
		if got != `["billing",["shipping","billing","access"]]` || !strings.Contains(a.Body, "MiniLM") {
			t.Errorf("%q: %s", encoding, a.Body)
		}
	}
	s.call("POST", "/v1/systemone", decision(`"Help"`, `{"type":"noul","instructions":"Is it urgent?"}`)).is(422)
	if calls := host.Calls(); len(calls) > 0 {
		t.Errorf("the host was called: %v", calls)
	}
}

func TestDecisionErrors(t *testing.T) {
	s := start(t, setup{})
	good, huge := decision(`"Hello"`, teamQuestion), strings.Repeat(" ", 32<<20+1)
	long := decision(`{"a":"refund","b":"`+strings.Repeat("x", 300_000)+`"}`, "{\"type\":\"noul\",\"instructions\":\"Is `a` about a refund?\"}")
	var labels []string
	for i := range 256 {
		labels = append(labels, fmt.Sprintf(`"%d":null`, i))
	}
	requestID := regexp.MustCompile(`^req_[0-9a-f]{32}$`)
	for _, tc := range []struct {
		body    any
		status  int
		want    string
		headers []string
	}{
		{good, 401, `"error_type":"authentication_error"`, []string{"Authorization", "Bearer wrong"}},
		{good, 401, `"error_type":"authentication_error"`, []string{"Authorization", ""}},
		{good, 415, "gzip or zstd", []string{"Content-Encoding", "gzip, zstd"}},
		{good, 415, "no images", []string{"Content-Type", "multipart/form-data; boundary=x"}},
		{good, 400, "Content-Encoding", []string{"Content-Encoding", "zstd"}},
		{good, 400, "Content-Encoding", []string{"Content-Encoding", "gzip"}},
		{gzipped(huge), 413, "32 MiB", []string{"Content-Encoding", "gzip"}},
		{zstdOf(huge, 8<<20), 413, "32 MiB", []string{"Content-Encoding", "zstd"}},
		{zstdOf(huge, 16<<20), 400, "Content-Encoding", []string{"Content-Encoding", "zstd"}},
		{"\ufeff" + good, 400, "byte-order mark", nil},
		{long, 400, `"error_type":"max_tokens_exceeded"`, nil},
		{long, 200, `"noul"`, []string{"TypeSafe-Danger-Zone-Long-Context", "true"}},
		{strings.Replace(good, "jev-latest", "gpt", 1), 400, "Unknown model: gpt", nil},
		{strings.Replace(good, `"model"`, `"assets"`, 1), 400, "assets", nil},
		{decision(strings.Repeat("[", 64)+strings.Repeat("]", 64), teamQuestion), 400, "nested", nil},
		{decision(`"Hello"`, `{"type":"noul"}`), 400, "needs instructions", nil},
		{"", 422, "json_invalid", nil},
		{good + good, 422, "json_invalid", nil},
		{decision(`"Hello"`, `{"type":"choice","criteria":{"a":null,"a":null}}`), 422, "duplicate", nil},
		{`{"model":"jev-latest"}`, 422, `{"type":"missing","loc":["body","state"],"msg":"Field required"}`, nil},
		{strings.Replace(good, `"model":"jev-latest",`, "", 1), 422, `["body","model"]`, nil},
		{decision("3", teamQuestion), 422, `["body","state"]`, nil},
		{decision(`"Hello"`, `{"type":"box"}`), 422, `["body","questions","q"]`, nil},
		{decision(`"Hello"`, `{"type":"score","criteria":["a",null]}`), 422, `["body","questions","q","score","criteria","1"]`, nil},
		{decision(`"Hello"`, `{"type":"choice","criteria":{`+strings.Join(labels, ",")+`}}`), 422, `"too_long","loc":["body","questions","q","choice","criteria"]`, nil},
		{decision(`"Hello"`, `{"type":"score","criteria":["1","2"]}`), 422, `"unanswerable"`, nil},
	} {
		a := s.call("POST", "/v1/systemone", tc.body, tc.headers...)
		if a.Status != tc.status || !strings.Contains(a.Body, tc.want) || !requestID.MatchString(a.Header.Get("X-Typesafe-Request-Id")) {
			t.Errorf("%.80q %v: got %d %.300s, want %d with %s and a request ID", tc.body, tc.headers, a.Status, a.Body, tc.status, tc.want)
		}
	}
	s.call("GET", "/v1/models", nil, "Authorization", "").is(401)
	s.call("POST", "/v1/v1/systemone", good).is(404)
}

// Each of these requests takes reasoning or extraction somewhere.
func TestRecordedRequestsAreRefusedNotGuessed(t *testing.T) {
	s := start(t, setup{})
	for _, name := range []string{"choice-null-descriptions", "mixed-certain", "mixed-routine", "mixed-split", "noul-choice", "score"} {
		recording, err := os.ReadFile(testenv.Data(t, "recordings", name+".json"))
		if err != nil {
			t.Fatal(err)
		}
		a := s.call("POST", "/v1/systemone", gjson.GetBytes(recording, "request.body").Raw).is(422)
		if kind := gjson.Get(a.Body, "detail.0.type").Str; kind != "unanswerable" {
			t.Errorf("%s: %s", name, a.Body)
		}
	}
}
