package hosted

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
)

const (
	hiddenKey = "[key]"
	// maxMessage is the characters of a host's message that fit a line or two of a terminal.
	maxMessage = 300
	// maxDelay keeps an absurd retry delay from overflowing a duration.
	maxDelay = 24 * time.Hour
)

// BadAnswer describes a successful response that cannot be used.
func (c *Client) BadAnswer(cause error) *turnout.ProviderError {
	return &turnout.ProviderError{
		Provider: c.Name,
		Status:   http.StatusOK,
		Message:  c.safe(fmt.Sprintf("%v: %v", turnout.ErrBadAnswer, cause)),
		Remedy:   "try again, and if it persists check the model and " + c.urlName,
		Err:      turnout.ErrBadAnswer,
	}
}

// rejected describes a response whose status is not 200.
func (c *Client) rejected(resp *http.Response, body []byte) *turnout.ProviderError {
	message := errorText(body)
	return &turnout.ProviderError{
		Provider:   c.Name,
		Status:     resp.StatusCode,
		Message:    c.safe(message),
		Remedy:     c.remedy(resp.StatusCode, message),
		RetryAfter: retryAfter(resp.Header, time.Now()),
		RequestID:  c.requestID(resp.Header),
	}
}

func (c *Client) remedy(status int, message string) string {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return "check the key in " + c.keyName
	case status == http.StatusPaymentRequired:
		return "add credit to the account"
	case status == http.StatusTooManyRequests:
		return "wait, make fewer calls at once, or raise the account's limit"
	case status == http.StatusRequestEntityTooLarge, strings.Contains(message, "max_tokens_exceeded"):
		return "send less state, or fewer options and questions"
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented:
		return "check the model and " + c.urlName
	case status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		return "try again later"
	case status >= http.StatusBadRequest:
		return "check the model, and that the request is within its limits"
	}
	return "redirects are not followed, so make " + c.urlName + " the API's own address"
}

func (c *Client) requestID(header http.Header) string {
	return c.safe(cmp.Or(header.Get("X-Typesafe-Request-Id"), header.Get("X-Request-Id"), header.Get("Cf-Ray")))
}

// safe makes a host's words fit to print: no key, no terminal codes, one short
// line. The key goes first, so that the cut cannot leave a part of it behind.
func (c *Client) safe(text string) string {
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, hiddenKey)
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxMessage, strings.Join(words, " "))
}

// errorText finds the message in any host's error body. It takes only fields
// that are meant as messages, because others, such as the input of a schema
// violation, echo the request.
func errorText(body []byte) string {
	body = bytes.TrimSpace(body)
	if len(body) == 0 || !bytes.ContainsAny(body[:1], "{[<") {
		return string(body) // plain text, as from a proxy
	}
	for _, path := range []string{
		"error", "error.message", "message", "detail", "detail.message", "detail.error_type",
		"errors.0.message", "0.error.message",
	} {
		if field := gjson.GetBytes(body, path); field.Str != "" {
			return field.Str
		}
	}
	var violations []string
	for _, violation := range gjson.GetBytes(body, "detail").Array() {
		var place []string
		for _, step := range violation.Get("loc").Array() {
			place = append(place, step.String())
		}
		if msg := violation.Get("msg").Str; msg != "" {
			violations = append(violations, strings.TrimPrefix(strings.Join(place, ".")+": "+msg, ": "))
		}
	}
	return strings.Join(violations, ", ")
}

// retryAfter returns the delay that the headers ask for, or 0.
func retryAfter(header http.Header, now time.Time) time.Duration {
	for _, form := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(form.name), 64); err == nil && n >= 0 {
			return time.Duration(min(n*float64(form.unit), float64(maxDelay)))
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(0, date.Sub(now))
	}
	return 0
}
