package cli

import (
	"fmt"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/reflex/lab"
)

func showLabRun(p page, run *app.LabRun) {
	row := func(title, format string, args ...any) {
		p.line(plain, "%-11s%s", title, fmt.Sprintf(format, args...))
	}
	p.line(strong, "%d of %s arrived (%.1f%%)", run.Arrived, count(run.Drones, "drone"), float64(1000*run.Arrived/run.Drones)/10)
	row("Set-up", "%s; %s, seeds %s", run.Name, count(run.Missions, "mission"), run.Seeds)
	row("Flown by", "%s", run.FlownBy)
	row("Lost", "%d destroyed (%d by one another), %d timed out", run.Destroyed, run.LostToDrones, run.TimedOut)
	if run.MeanArrival != nil {
		row("Time", "%.1f s to arrive, %.2f times a straight flight", *run.MeanArrival, run.ArrivalSeconds/run.StraightSeconds)
	}
	row("Decisions", "%d, of which %d vetoed by the shield and %d taken over by code", run.Decisions, run.Vetoes, run.Takeovers)
	if run.Setup.Planner == lab.LLM {
		row("Advice", "%s from %s", count(run.Plans, "plan"), run.PlannerModel)
	} else if run.Setup.Planner != lab.NoPlanner {
		row("Advice", "%s from %s, which is code", count(run.Plans, "plan"), run.Setup.Planner)
	}
	if run.Setup.NeedsModel() {
		row("Requests", "%d, of %d bytes in all; %s", run.Requests, run.RequestBytes, describeUsage(run.Usage))
	}
	for _, caveat := range run.Caveats {
		p.line(wary, "%s", caveat)
	}
	if run.Stopped != "" {
		p.line(wary, "Stopped early: %s. Raise --max-cost to fly the rest.", run.Stopped)
	}
}

func showLabReplay(p page, replay *app.LabReplay) {
	if !replay.Identical {
		p.line(bad, "The replay diverged: the log's actions do not lead to the end that it records.")
		return
	}
	showLabRun(p, replay.LabRun)
	p.line(good, "The replay ends in the identical state.")
}

func showComparison(p page, c *lab.Comparison) {
	p.line(strong, "%s on seeds %s  %s", count(len(c.Entries), "set-up"), c.Seeds, c.Shared)
	var rows [][]string
	for i, m := range c.Measures {
		if !c.Shows(i) {
			continue
		}
		title := m.Title
		for _, e := range c.Entries {
			f := e.Figures[i]
			rows, title = append(rows, []string{title, e.Label(), m.Value(f.Estimate), m.Change(f.Difference), m.Judge(f.Difference)}), ""
		}
	}
	p.table([]string{"", "Set-up", "Mean", "Difference (95% interval)", ""}, rows, 2, len(rows))
	p.gap()
	for _, note := range c.Notes() {
		p.line(plain, "%s", note)
	}
	if c.PlannerModel != "" {
		p.line(faint, "The llm planner was %s.", c.PlannerModel)
	}
	if c.Spent.Calls > 0 {
		p.line(faint, "Spent: %s", describeUsage(c.Spent))
	}
}
