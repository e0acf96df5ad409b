package provider

import (
	"cmp"
	"context"

	"github.com/turnout/turnout"
)

// A Meter stands between a provider and its hosts, to keep to a rate or a budget.
// The embedded model and a recording are not metered.
type Meter interface {
	// Admit is called before each request, and may wait. An error takes the place of the answer.
	Admit(ctx context.Context, request Metered) error
	// Charge is called with what a request took.
	Charge(ctx context.Context, request Metered, usage turnout.Usage) error
}

// Metered describes a request to a [Meter].
type Metered struct {
	// Host is the provider's name, and Text reports that its text model is asked.
	Host string
	Text bool
}

// retrying returns d under a policy and, if there is one, a meter.
func retrying(d turnout.Decider, policy turnout.RetryPolicy, m Meter, host string) turnout.Decider {
	retry := func(ask turnout.DeciderFunc) turnout.DeciderFunc { return turnout.Retry(ask, policy).Decide }
	return metered(turnout.DeciderFunc(d.Decide), retry, m, Metered{Host: host}, func(r turnout.Response) turnout.Usage { return r.Usage })
}

// retryingWriter is [retrying] for a text model.
func retryingWriter(w turnout.Writer, policy turnout.RetryPolicy, m Meter, host string) turnout.Writer {
	retry := func(ask turnout.WriterFunc) turnout.WriterFunc { return turnout.RetryWriter(ask, policy).Write }
	return metered(turnout.WriterFunc(w.Write), retry, m, Metered{Host: host, Text: true}, func(d turnout.Draft) turnout.Usage { return d.Usage })
}

// metered admits the first attempt before the deadlines start, so that a long
// queue is not taken for a slow host.
func metered[In, Out any, Call ~func(context.Context, In) (Out, error)](
	ask Call, retry func(Call) Call, m Meter, request Metered, usage func(Out) turnout.Usage,
) Call {
	if m == nil {
		return retry(ask)
	}
	attempts := retry(func(ctx context.Context, in In) (out Out, err error) {
		if turnout.RetryCount(ctx) > 0 {
			if err := m.Admit(ctx, request); err != nil {
				return out, err
			}
		}
		return ask(ctx, in)
	})
	return func(ctx context.Context, in In) (out Out, err error) {
		if err := m.Admit(ctx, request); err != nil {
			return out, err
		}
		out, err = attempts(ctx, in)
		return out, cmp.Or(err, m.Charge(ctx, request, usage(out)))
	}
}
