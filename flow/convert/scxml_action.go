package convert

import (
	"cmp"
	"slices"
	"time"

	"github.com/turnout/turnout/flow"
)

// actions translates executable content, which runs just as one of the states in next is entered.
func (r *scxmlReader) actions(content []*element, next []string) []flow.Action {
	var actions, sent []flow.Action
	for _, e := range content {
		event, eventKnown := e.constant("event")
		target, targetKnown := e.constant("target")
		written, delayKnown := e.constant("delay")
		delay, err := time.ParseDuration(cmp.Or(written, "0s"))
		toSelf := e.name == "send" && targetKnown && delayKnown && err == nil && (target == "" || target == "#_internal") &&
			e.attrs["typeexpr"] == "" && slices.Contains(ownProcessor, e.attrs["type"])
		raise := flow.Action{Raise: event}
		switch {
		case !eventKnown || event == "" || e.name != "raise" && !toSelf, delay > 0 && len(next) == 0:
			r.leaveOut(e)
			continue
		case delay > 0:
			for _, id := range next {
				r.timers[id] = append(r.timers[id], flow.Transition{Delay: delay.String(), Do: []flow.Action{raise}})
				r.note(e.place(), "the delayed <send> of %q is a timer of %q, so leaving that state cancels it.", event, id)
			}
		case e.name == "raise" || target != "":
			actions = append(actions, raise)
		default:
			sent = append(sent, raise)
			r.note(e.place(), "the <send> of %q is a raise, so it no longer waits for events that other states raise.", event)
		}
		r.leaveOut(e.children...)
		if e.attrs["namelist"] != "" {
			r.note(e.place(), "the namelist of <send> is left out.")
		}
	}
	return append(actions, sent...)
}

// ownProcessor lists the types of a <send> that stays within SCXML.
var ownProcessor = []string{"", "scxml", "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"}

// onlyWayInto returns ids if no other transition leads to those states, so that their timers can stand for its delayed sends.
func (r *scxmlReader) onlyWayInto(ids []string) []string {
	if slices.ContainsFunc(ids, func(id string) bool { return r.arrivals[id] > 1 || r.byID[id].name == "history" }) {
		return nil
	}
	return ids
}
