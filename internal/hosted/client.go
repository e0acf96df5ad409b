package hosted

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/plainjson"
	"github.com/turnout/turnout/internal/traffic"
)

const (
	maxRequestBytes  = 32 << 20 // the decision API's limit
	maxResponseBytes = 32 << 20 // an answer echoes no more than was asked
	// idleConnections is above any likely number of concurrent callers, so that
	// none of them pays for a handshake twice.
	idleConnections = 256
	// minSecretLength tells a real key from a placeholder such as "none", which
	// may well be a word of a sound answer too.
	minSecretLength = 16
)

var web = &http.Client{
	Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     90 * time.Second,
		// Over HTTP/2 all calls share a connection, so a dead one must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 5 * time.Second},
	},
	// A redirect would carry the key, or the user's text, to a host that nobody chose.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// A Client talks to one [Service]. It makes one attempt a call, and reports
// every failure of the exchange as a [turnout.ProviderError].
type Client struct {
	Name, Model, BaseURL string
	// Elsewhere is the name of the host, if that is not the service's own.
	Elsewhere string
	// RetryHeader, if set, is the header that tells the host of a retry.
	RetryHeader string

	key              string
	keyName, urlName string // where the user sets them
}

// Post sends body as JSON to a path under the base URL, and hands a successful
// response to read. An error from read means that the answer was bad.
func (c *Client) Post(ctx context.Context, path string, body any, read func([]byte) error) error {
	data, err := plainjson.Marshal(body)
	if err != nil {
		return fmt.Errorf("%w: %w", turnout.ErrBadRequest, err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.BaseURL+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	resp, reply, err := c.exchange(req) //nolint:bodyclose // exchange has closed it
	if err != nil {
		return err
	}
	if err := read(reply); err != nil {
		fault := c.BadAnswer(err)
		fault.RequestID = c.requestID(resp.Header)
		if said := errorText(reply); said != "" {
			fault.Message = c.safe(fault.Message + ": " + said) // gateways report some failures under 200
		}
		return fault
	}
	return nil
}

// Verify asks for a page that needs the key and no model, and reports whether the host gave it.
func (c *Client) Verify(ctx context.Context, path string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.BaseURL+path, nil)
	if err != nil {
		return err
	}
	_, _, err = c.exchange(req) //nolint:bodyclose // exchange has closed it
	return err
}

// Do is the same exchange for a library that builds its own requests.
func (c *Client) Do(req *http.Request) (*http.Response, error) {
	resp, reply, err := c.exchange(req)
	if err != nil {
		return nil, err
	}
	resp.Body = io.NopCloser(bytes.NewReader(reply))
	return resp, nil
}

func (c *Client) exchange(req *http.Request) (*http.Response, []byte, error) {
	if req.ContentLength > maxRequestBytes {
		return nil, nil, fmt.Errorf("%w: it is over the %d MiB that %s takes; send less state or fewer questions",
			turnout.ErrBadRequest, maxRequestBytes>>20, c.Name)
	}
	req.Header.Set("User-Agent", "turnout")
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	if count := turnout.RetryCount(req.Context()); count > 0 && c.RetryHeader != "" {
		req.Header.Set(c.RetryHeader, strconv.Itoa(count))
	}
	traffic.Count(req.Context(), req.ContentLength)
	resp, err := web.Do(req)
	if err != nil {
		return nil, nil, c.Unanswered(req.Context(), err)
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(resp.Body, maxResponseBytes+1))
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, nil, c.rejected(resp, reply)
	case err != nil:
		return nil, nil, c.Unanswered(req.Context(), err)
	case len(reply) > maxResponseBytes:
		return nil, nil, c.BadAnswer(fmt.Errorf("it is over %d MiB", maxResponseBytes>>20))
	case len(c.key) >= minSecretLength:
		reply = bytes.ReplaceAll(reply, []byte(c.key), []byte(hiddenKey))
	}
	return resp, reply, nil
}

// Unanswered describes a call that got no whole response. It does not wrap
// cause, which can quote whatever the host sent.
func (c *Client) Unanswered(ctx context.Context, cause error) *turnout.ProviderError {
	fault := &turnout.ProviderError{Provider: c.Name, Err: ctx.Err()}
	switch {
	case errors.Is(fault.Err, context.Canceled):
		fault.Message = "the call was called off"
	case fault.Err != nil:
		fault.Message, fault.Remedy = "timed out waiting for an answer", "try again, or allow longer with TURNOUT_TIMEOUT"
	default:
		if wrapper, ok := errors.AsType[*url.Error](cause); ok {
			cause = wrapper.Err
		}
		fault.Message, fault.Remedy = c.safe("no answer: "+cause.Error()), "check the network and "+c.urlName
	}
	return fault
}
