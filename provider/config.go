package provider

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
	"github.com/turnout/turnout/provider/replay"
	"github.com/turnout/turnout/provider/systemone"
)

// Config says what to open. The zero value opens what the environment names, or
// else the embedded model.
type Config struct {
	// Provider is a name, a URL, or several with commas between. The default is
	// TURNOUT_PROVIDER, else jev if TYPESAFE_API_KEY is set, else local.
	Provider string
	// Model is for the last provider, or is a list with a place for each.
	Model string
	// HandOver is the confidence below which a provider of a list passes a question
	// to the next. The default is TURNOUT_HAND_OVER, else each question's threshold.
	HandOver *float64
	// Record is a file that keeps answers, so that each is paid for once.
	// Replay is such a file to answer from, with no model at all.
	Record, Replay string
	// Lazy is for a caller that may ask nothing. The embedded model is then not
	// loaded, nor a missing key reported, until the first question, and
	// [Provider.Model] leaves such a model out. Other mistakes fail at once.
	Lazy bool

	// Progress receives the progress of a model's download. Nil shows none.
	Progress io.Writer
	// CacheDir is where the embedded model keeps its files, if not in the usual place.
	CacheDir string
	// Retry, if set, replaces the deadlines and retries of every hosted model.
	Retry *turnout.RetryPolicy
	// Meter, if set, is asked before each request to a hosted model.
	Meter Meter
	// Getenv reads the environment. Nil means [os.Getenv].
	Getenv func(string) string

	writerEnv func(string) string // takes the place of Getenv for the text model
}

func (c Config) env(name string) string { return hosted.Options{Getenv: c.Getenv}.Env(name) }

func (c Config) defaultProvider() string {
	fallback := "local"
	if c.env("TYPESAFE_API_KEY") != "" {
		fallback = "jev"
	}
	return cmp.Or(c.env("TURNOUT_PROVIDER"), fallback)
}

// chain returns the providers that c asks for, each with the model asked of it.
func (c Config) chain(defaultProvider string) ([]replay.Source, error) {
	names := strings.Split(cmp.Or(c.Provider, defaultProvider), ",")
	models := strings.Split(c.Model, ",")
	if len(models) == 1 {
		models = append(make([]string, len(names)-1), c.Model)
	}
	if len(models) != len(names) {
		return nil, fmt.Errorf("--model lists %d models for %d providers; give one for the last, or one for each", len(models), len(names))
	}
	chain := make([]replay.Source, len(names))
	urls := 0
	for i, name := range names {
		name = strings.TrimRight(strings.TrimSpace(name), "/")
		if isURL(name) {
			urls++
		} else if name = strings.ToLower(name); openers[name] == nil {
			return nil, fmt.Errorf("there is no provider %q; set --provider or TURNOUT_PROVIDER to %s, or to a server's http(s) URL",
				name, strings.Join(slices.Sorted(maps.Keys(openers)), ", "))
		}
		chain[i] = replay.Source{Provider: name, Model: strings.TrimSpace(models[i])}
	}
	if urls > 1 && c.env(systemone.CompatibleKeyVariable) != "" {
		return nil, fmt.Errorf("%s would go to %d servers; name one URL, or unset it", systemone.CompatibleKeyVariable, urls)
	}
	return chain, nil
}

// handOver returns the hand-over point that c or the environment sets, or nil.
func (c Config) handOver() (*float64, error) {
	point := c.HandOver
	if setting := c.env("TURNOUT_HAND_OVER"); point == nil && setting != "" {
		parsed, err := strconv.ParseFloat(setting, 64)
		if err != nil {
			return nil, fmt.Errorf("TURNOUT_HAND_OVER is %q; write a number from 0 to 1, such as 0.8", setting)
		}
		point = &parsed
	}
	if point != nil && !(*point >= 0 && *point <= 1) {
		return nil, fmt.Errorf("the hand-over point is %v; it must be from 0 to 1, such as 0.8", *point)
	}
	return point, nil
}

// policy returns the usual policy as c and TURNOUT_TIMEOUT amend it.
func (c Config) policy(usual turnout.RetryPolicy) (turnout.RetryPolicy, error) {
	if c.Retry != nil {
		return *c.Retry, nil
	}
	setting := c.env("TURNOUT_TIMEOUT")
	if setting == "" {
		return usual, nil
	}
	limit, err := time.ParseDuration(setting)
	if err != nil || limit <= 0 {
		return usual, fmt.Errorf("TURNOUT_TIMEOUT is %q; write a time with its unit, such as 30s", setting)
	}
	usual.AttemptTimeout = limit
	usual.Timeout = max(usual.Timeout, limit*time.Duration(usual.Retries+1))
	return usual, nil
}
