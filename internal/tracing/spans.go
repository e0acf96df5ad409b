package tracing

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/flow"
)

// Turn begins the span of a conversation's turn. Call end with what came of it.
func Turn(ctx context.Context, flowName, conversation string, number int) (end func(flow.Turn, error)) {
	if !on() {
		return func(flow.Turn, error) {}
	}
	ctx, span := begin(ctx, "turn", trace.WithAttributes(
		attribute.String("turnout.flow", flowName), attribute.String("turnout.conversation", conversation), attribute.Int("turnout.turn", number)))
	return func(t flow.Turn, err error) {
		defer span.End()
		if t.Decision != nil {
			decision(ctx, t.Decision, attribute.String("turnout.choice", t.Choice)) // which the flow's author named
		}
		if err != nil {
			span.SetStatus(codes.Error, "")
			return
		}
		span.SetAttributes(attribute.String("turnout.reason", string(t.Reason)),
			attribute.StringSlice("turnout.from", t.From), attribute.StringSlice("turnout.state", t.State))
	}
}

// Steps returns a listener to a browser run's events, which traces them and passes
// them on to next. A step lasts from one look at the page until the next.
func Steps(ctx context.Context, next func(agent.Event)) func(agent.Event) {
	if !on() {
		return next
	}
	idle := trace.ContextWithSpanContext(ctx, trace.SpanContextFromContext(ctx)) // ending its span does nothing
	run, step := idle, idle
	return func(e agent.Event) {
		at, span := trace.WithTimestamp(e.At), trace.SpanFromContext(step)
		switch e.Kind {
		case agent.EventStart:
			run, _ = begin(ctx, "browser run", at)
		case agent.EventObserve:
			span.End(at)
			step, _ = begin(run, "browser step", at, trace.WithAttributes(
				attribute.Int("turnout.step", e.Step+1), attribute.Int("turnout.controls", e.Glance.Controls)))
		case agent.EventDecide:
			decision(step, e.Decision) // without its choice, which may be a page's words
		case agent.EventGate:
			span.SetAttributes(attribute.String("turnout.approval", e.Note))
		case agent.EventAct:
			span.SetAttributes(attribute.String("turnout.verb", string(e.Action.Verb)))
		case agent.EventVerify:
			span.SetAttributes(attribute.Bool("turnout.worked", e.Outcome.Worked()))
		case agent.EventEnd:
			span.End(at)
			span = trace.SpanFromContext(run)
			span.SetAttributes(attribute.String("turnout.outcome", string(e.Result.Status)), attribute.Bool("turnout.success", e.Result.Success))
			if e.Result.Status == agent.Errored {
				span.SetStatus(codes.Error, "")
			}
			span.End(at)
		}
		next(e)
	}
}

// decision adds the span of a decision that has been made.
func decision(ctx context.Context, d *turnout.Record, more ...attribute.KeyValue) {
	_, span := begin(ctx, "decision", trace.WithTimestamp(d.At), trace.WithAttributes(more...))
	var model string
	var confidence []float64
	var sure []bool
	for _, a := range d.Answers {
		model, confidence, sure = a.Model, append(confidence, a.Confidence), append(sure, a.Sure)
	}
	span.SetAttributes(attribute.String("gen_ai.response.model", model),
		attribute.Int("gen_ai.usage.input_tokens", d.Usage.InputTokens), attribute.Int("gen_ai.usage.output_tokens", d.Usage.OutputTokens),
		attribute.Float64("turnout.cost_usd", d.Usage.CostUSD),
		attribute.Float64Slice("turnout.confidence", confidence), attribute.BoolSlice("turnout.sure", sure))
	span.End(trace.WithTimestamp(d.At.Add(time.Duration(d.LatencyMS * float64(time.Millisecond)))))
}
