package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
)

// A result is all of one tool's journeys.
type result struct {
	name         string
	times        [kinds][]time.Duration
	clicks       int
	stepRequests int
	riskRequests int
	largestBytes int // of a request about a large page
	peakMemory   int
}

func (r *result) add(start time.Time, j *journey) error {
	j.site.mu.Lock()
	defer j.site.mu.Unlock()
	from, what := start, launch
	for n := range route {
		at, ok := j.site.clicks[n]
		if !ok {
			return fmt.Errorf("it ended before click %d of %d", n+1, len(route))
		}
		r.times[what] = append(r.times[what], at.Sub(from))
		from, what = at, route[n]
	}
	for _, request := range j.site.requests {
		if request.step {
			r.stepRequests++
		} else {
			r.riskRequests++
		}
		if request.about == largePage {
			r.largestBytes = max(r.largestBytes, request.bytes)
		}
	}
	r.clicks, r.peakMemory = r.clicks+len(route), max(r.peakMemory, j.peakMemory)
	return nil
}

// median is in milliseconds.
func (r *result) median(k kind) float64 { return harness.Median(r.times[k]).Seconds() * 1000 }

func report(out io.Writer, results []result) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "median ms (times %s's)\tstart to first action\tin-page step\tto a small page\tto %d links\n", results[0].name, largeLinks)
	for i, r := range results {
		fmt.Fprint(w, r.name)
		for k := range kinds {
			fmt.Fprintf(w, "\t%.0f", r.median(k))
			if i > 0 {
				fmt.Fprintf(w, " (%.1f)", r.median(k)/results[0].median(k))
			}
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w)
	for _, r := range results {
		if r.stepRequests > 0 {
			fmt.Fprintf(w, "%s: %.2f requests a click, the one that stops included, and %.2f about risk; at most %.1f KB a request on %d links\n",
				r.name, float64(r.stepRequests)/float64(r.clicks), float64(r.riskRequests)/float64(r.clicks), float64(r.largestBytes)/1e3, largeLinks)
		}
		if r.peakMemory > 0 {
			fmt.Fprintf(w, "%s: its own process peaked at %.0f MB\n", r.name, float64(r.peakMemory)/1e6)
		}
	}
	return w.Flush()
}
