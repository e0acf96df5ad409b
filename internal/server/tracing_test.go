package server_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/tracing"
)

func TestATurnAndABrowserStepAreTracedWithoutTheirText(t *testing.T) {
	var mu sync.Mutex
	var received []byte // messages that are joined are one message
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/traces" || r.Header.Get("Api-Key") != "a b" || r.Header.Get("Content-Type") != "application/x-protobuf" {
			t.Errorf("the collector got %s with %v", r.URL, r.Header)
		}
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		received = append(received, body...)
	}))
	defer collector.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "api-key=a%20b")
	t.Setenv("OTEL_SERVICE_NAME", "front-desk")
	_, flush := tracing.Start(t.Context(), "test")

	const trace = "4bf92f3577b34da6a3ce929d0e0e4736"
	parent := []string{"Traceparent", "00-" + trace + "-00f067aa0ba902b7-01"}
	site, files := serveSite(t), shop()
	files["site.qa.yaml"] = "version: 1\nbase_url: " + site.URL + "\ncases: [{name: Account, expect: {text: Your account}}]\n"
	s := start(t, setup{Files: files})
	s.say(s.enter(), "where is my parcel, Marzipan", parent...).is(http.StatusOK)
	var run store.BrowserRun
	s.call("POST", browserRuns, `{"url": "`+site.URL+`/sign-in", "task": "type {word} into Password, then click Sign in",
		"facts": [{"name": "sweet", "value": "Marzipan"}], "secrets": [{"name": "word", "value": "Nougat-77"}]}`, parent...).is(http.StatusAccepted).into(&run)
	s.view(run.ID).ended()
	s.runSuite("site.qa.yaml", `{}`)
	s.Stop()
	flush()

	for _, text := range []string{"Marzipan", "Nougat", "Sign in", "sign-in", "Password", token} {
		if bytes.Contains(received, []byte(text)) {
			t.Errorf("the traces hold %q", text)
		}
	}
	var data otlp.TracesData
	if err := proto.Unmarshal(received, &data); err != nil || !bytes.Contains(received, []byte("front-desk")) {
		t.Fatalf("the service is not named, or: %v", err)
	}
	spans := map[string]*otlp.Span{}
	for _, batch := range data.ResourceSpans {
		for _, span := range batch.ScopeSpans[0].Spans {
			spans[string(span.SpanId)] = span
		}
	}
	var lineages []string
	for _, span := range spans {
		lineage := hex.EncodeToString(span.TraceId)
		if lineage != trace {
			lineage = "own"
		}
		for ; span != nil; span = spans[string(span.ParentSpanId)] {
			lineage += " < " + span.Name
		}
		lineages = append(lineages, lineage)
	}
	for _, want := range []string{
		trace + " < decision < turn < POST /api/conversations/{id}/messages",
		trace + " < decision < browser step < browser run < POST /api/browser/runs",
		"own < browser step < browser run < POST /api/suites/{file}/runs",
	} {
		if !slices.Contains(lineages, want) {
			t.Errorf("no span is %s, among %q", want, lineages)
		}
	}
}
