// Package tracing sends OpenTelemetry traces of turns and browser steps to the
// collector that the standard OTEL_* variables name. Without one it does nothing.
//
// Every attribute is set in this package. None may hold what a user wrote, what a
// page showed or an error's text, which can quote either.
package tracing

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

// flushLimit is how long a collector that is down may delay the process's end.
const flushLimit = 3 * time.Second

// active is nil while tracing is off.
var active atomic.Pointer[sdk.TracerProvider]

func on() bool { return active.Load() != nil }

func begin(ctx context.Context, name string, opts ...trace.SpanStartOption) (context.Context, trace.Span) {
	provider := active.Load()
	if provider == nil {
		return ctx, trace.SpanFromContext(context.Background()) // which records nothing
	}
	return provider.Tracer("turnout").Start(ctx, name, opts...)
}

// Start turns tracing on if the environment asks for it, until stop is called. The
// context that it returns continues the trace in TRACEPARENT. A bad setting is only
// logged, as the variables may have been meant for other programs.
func Start(ctx context.Context, version string) (_ context.Context, stop func()) {
	collector, err := collectorFromEnv()
	if collector == nil {
		if err != nil {
			slog.WarnContext(ctx, "no traces are sent", "error", err)
		}
		return ctx, func() {}
	}
	service, _ := resource.New(ctx, // on an error it has all that could be read
		resource.WithAttributes(attribute.String("service.name", "turnout"), attribute.String("service.version", version)),
		resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	provider := sdk.NewTracerProvider(sdk.WithResource(service), sdk.WithBatcher(otlptrace.NewUnstarted(collector)))
	active.Store(provider)
	parent := propagation.MapCarrier{"traceparent": os.Getenv("TRACEPARENT"), "tracestate": os.Getenv("TRACESTATE")}
	return propagation.TraceContext{}.Extract(ctx, parent), func() {
		active.Store(nil)
		flush, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushLimit)
		defer cancel()
		if err := provider.Shutdown(flush); err != nil {
			slog.WarnContext(ctx, "the last traces were not sent", "error", err)
		}
	}
}

// Continue returns ctx in the trace of a request that it outlives.
func Continue(ctx, request context.Context) context.Context {
	return trace.ContextWithSpanContext(ctx, trace.SpanContextFromContext(request))
}

// Request begins the span of a request to the API, in the trace that its traceparent
// names. Serve the request that it returns, and then call end.
func Request(r *http.Request) (_ *http.Request, end func(status int)) {
	if !on() || !strings.HasPrefix(r.URL.Path, "/api/") && !strings.HasPrefix(r.URL.Path, "/v1/") {
		return r, func(int) {}
	}
	ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
	ctx, span := begin(ctx, "HTTP", trace.WithSpanKind(trace.SpanKindServer))
	r = r.WithContext(ctx)
	return r, func(status int) {
		span.SetName(cmp.Or(r.Pattern, "HTTP"))
		if method, route, ok := strings.Cut(r.Pattern, " "); ok {
			span.SetAttributes(attribute.String("http.request.method", method), attribute.String("http.route", route))
		}
		span.SetAttributes(attribute.Int("http.response.status_code", status))
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		span.End()
	}
}
