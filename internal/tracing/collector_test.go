package tracing

import (
	"strings"
	"testing"
)

func TestTheEnvironmentNamesTheCollector(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://collector.test/ "
	for env, want := range map[string]string{
		"":                                     "off",
		endpoint + "OTEL_SDK_DISABLED=TRUE":    "off",
		endpoint + "OTEL_TRACES_EXPORTER=none": "off",
		endpoint:                               "http://collector.test/v1/traces",
		endpoint + "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://traces.test/in": "http://traces.test/in",
		"OTEL_TRACES_EXPORTER=otlp":                     "http://localhost:4318/v1/traces",
		"OTEL_TRACES_EXPORTER=zipkin":                   "must be otlp",
		"OTEL_EXPORTER_OTLP_ENDPOINT=collector:4318":    "must be a URL",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":   "must be http/protobuf",
		endpoint + "OTEL_EXPORTER_OTLP_HEADERS=justkey": "must be like",
	} {
		t.Run(env, func(t *testing.T) {
			for pair := range strings.FieldsSeq(env) {
				name, value, _ := strings.Cut(pair, "=")
				t.Setenv(name, value)
			}
			got := "off"
			if c, err := collectorFromEnv(); err != nil {
				got = err.Error()
			} else if c != nil {
				got = c.url
			}
			if !strings.Contains(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
