package browselog

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/jsonsize"
	"github.com/turnout/turnout/internal/textfile"
)

const (
	// maxLine is room for a large picture, or the result of a run that read long tables.
	maxLine = 32 << 20
	// maxEntries is the events of some twenty thousand steps.
	maxEntries = 100_000
)

var errNotLog = errors.New("this is no event; give a log from the viewer, turnout browse --log, turnout qa or JevOnly")

// Read calls take with each entry of a log. Their numbers are left for the caller
// to give. A last line that was cut short, as by a crash, is left out.
func Read(r io.Reader, take func(Entry)) error {
	lines := textfile.Lines(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxLine)
	var (
		budget        jsonsize.Budget
		taken, number int
		unfinished    error // is a fault only if more follows
	)
	for lines.Scan() {
		number++
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if unfinished != nil {
			return unfinished
		}
		entries, err := parse(line, &budget)
		if err != nil {
			if unfinished = fault.Invalid(fmt.Errorf("line %d: %w", number, err)); taken == 0 || json.Valid(line) {
				return unfinished
			}
		}
		if taken += len(entries); taken > maxEntries {
			return fault.Invalid(fmt.Errorf("the log has more than %d events; split it", maxEntries))
		}
		for _, entry := range entries {
			take(entry)
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return fault.Invalid(fmt.Errorf("line %d is longer than %d MB, so this is no log", number+1, maxLine>>20))
	case lines.Err() == nil && taken == 0:
		return fault.Invalid(errors.New("the log has no events"))
	}
	return lines.Err()
}

// parse tells whose a line is by how it gives the time.
func parse(line []byte, budget *jsonsize.Budget) (entries []Entry, err error) {
	var head struct {
		header
		Kind string          `json:"kind"`
		At   json.RawMessage `json:"at"`
	}
	switch err = json.Unmarshal(line, &head); {
	case err != nil:
		return nil, errNotLog
	case head.Version > version:
		return nil, fmt.Errorf("the log is of version %d and this Turnout reads %d; upgrade Turnout", head.Version, version)
	case head.Format == format:
		return nil, nil
	case head.Kind == "":
		return nil, errNotLog
	case head.At == nil:
		entries, err = fromJevOnly(head.Kind, line, budget)
	default:
		entries = make([]Entry, 1)
		err = budget.Unmarshal(line, &entries[0])
		entries[0].Text = cmp.Or(entries[0].Text, Of(entries[0].Event).Text)
	}
	for _, entry := range entries {
		err = cmp.Or(err, entry.check())
	}
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// check refuses an entry that a viewer could not show.
func (e Entry) check() error {
	lacking := map[agent.EventKind]bool{
		agent.EventObserve: e.Glance == nil, agent.EventDecide: e.Decision == nil, agent.EventGate: e.Risk == nil,
		agent.EventAct: e.Action == nil, agent.EventVerify: e.Outcome == nil, agent.EventUndo: e.Outcome == nil,
		agent.EventCopy: e.Value == nil, agent.EventEnd: e.Result == nil,
	}
	if lacking[e.Kind] {
		return fmt.Errorf("the %s event does not say what happened", e.Kind)
	}
	if len(e.Screenshot) > 0 && http.DetectContentType(e.Screenshot) != "image/jpeg" {
		return errors.New("the screenshot is not a JPEG")
	}
	_, err := e.At.MarshalText()
	return err
}
