package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/netguard"
)

const (
	// requestLimit is time enough to reset a database.
	requestLimit = 2 * time.Minute
	// maxAnswerBytes is far more than an answer that holds an ID or a token.
	maxAnswerBytes = 8 << 20
	quotedAnswer   = 200
)

// A courier sends requests one after another, with the cookies that they set. It
// follows no redirect, so that a secret goes only where the suite sends it.
type courier struct {
	guard  *netguard.Guard
	client *http.Client
}

func withCourier(use func(courier) error) error {
	guard := netguard.New(netguard.System())
	proxy, err := guard.Listen()
	if err != nil {
		return err
	}
	defer proxy.Close()
	jar, _ := cookiejar.New(nil) // it never fails
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return use(courier{guard, &http.Client{Transport: proxy, Jar: jar, Timeout: requestLimit, CheckRedirect: stay}})
}

// setUp sends requests until one fails, and returns the scope with what they saved.
func (sc scope) setUp(ctx context.Context, requests []Request) (_ scope, saved values, err error) {
	if len(requests) == 0 {
		return sc, nil, nil
	}
	err = withCourier(func(c courier) error {
		for _, r := range requests {
			found, err := c.send(ctx, sc, r)
			if err != nil {
				return fmt.Errorf("setting up: %w", err)
			}
			sc, saved = sc.plusAll(found), append(saved, found...)
		}
		return nil
	})
	return sc, saved, err
}

// cleanUp sends every request, whatever became of the run or of the one before.
func (sc scope) cleanUp(ctx context.Context, requests []Request) error {
	if len(requests) == 0 {
		return nil
	}
	return withCourier(func(c courier) (failures error) {
		for _, r := range requests {
			found, err := c.send(context.WithoutCancel(ctx), sc, r)
			sc, failures = sc.plusAll(found), errors.Join(failures, err)
		}
		return failures
	})
}

func (r Request) split() (method, address string) {
	method, address, _ = strings.Cut(strings.TrimSpace(r.Send), " ")
	return strings.ToUpper(method), address
}

func (c courier) send(ctx context.Context, sc scope, r Request) (saved values, err error) {
	defer func() {
		if err != nil {
			err = sc.hidden.Error(fmt.Errorf("%s: %w", r.Send, err))
		}
	}()
	req, err := r.build(ctx, sc)
	if err != nil {
		return nil, err
	}
	if err := c.guard.Allow(req.URL.String()); err != nil {
		return nil, err
	}
	resp, err := c.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswerBytes))
	switch {
	case err != nil:
		return nil, err
	case len(r.Status) == 0 && resp.StatusCode < http.StatusBadRequest, slices.Contains(r.Status, resp.StatusCode):
	case resp.StatusCode < http.StatusBadRequest: // such an answer may hold a token
		return nil, fmt.Errorf("the answer was %s", resp.Status)
	default:
		return nil, fmt.Errorf("the answer was %s: %s", resp.Status, clip.Quote(sc.hidden.Scrub(string(body)), quotedAnswer))
	}
	for _, e := range r.Save {
		value := gjson.GetBytes(body, e.Value).String()
		if value == "" {
			return nil, fmt.Errorf("the answer has nothing at %q to save as %q", e.Value, e.Name)
		}
		saved = saved.with(e.Name, value)
	}
	return saved, nil
}

// build fills in a request. It may use the secrets of the origin that it goes to.
func (r Request) build(ctx context.Context, sc scope) (*http.Request, error) {
	method, address := r.split()
	address, err := sc.address(address)
	if err != nil {
		return nil, err
	}
	known := sc.facts
	for _, s := range sc.bound() {
		if s.Origin == agent.Origin(address) {
			known = known.with(s.Name, s.Value)
		}
	}
	var unknown error
	fill := func(text string) string {
		text, err := known.expand(text, nil)
		if err != nil && unknown == nil {
			unknown = fmt.Errorf("%w. A secret goes only to its own origin", err)
		}
		return text
	}

	var body, kind string
	if r.JSON != nil {
		encoded, err := json.Marshal(fillJSON(r.JSON, fill))
		if err != nil {
			return nil, err
		}
		body, kind = string(encoded), "application/json"
	} else if r.Form != nil {
		form := url.Values{}
		for _, e := range r.Form {
			form.Add(e.Name, fill(e.Value))
		}
		body, kind = form.Encode(), "application/x-www-form-urlencoded"
	}
	req, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if kind != "" {
		req.Header.Set("Content-Type", kind)
	}
	if cmp.Or(r.User, r.Password) != "" {
		req.SetBasicAuth(fill(r.User), fill(r.Password))
	}
	for _, e := range r.Headers {
		req.Header.Set(e.Name, fill(e.Value))
	}
	return req, unknown
}

// fillJSON returns a copy of a JSON value, with fill applied to every string.
func fillJSON(v any, fill func(string) string) any {
	switch v := v.(type) {
	case string:
		return fill(v)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = fillJSON(item, fill)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			object[key] = fillJSON(item, fill)
		}
		return object
	}
	return v
}
