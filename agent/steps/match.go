package steps

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
)

// match finds the control that one of the texts names, by words alone.
func (p *policy) match(pool []agent.Control, ways []likeness, texts ...string) (agent.Control, error) {
	c, _, err := p.matchReading(pool, ways, naming(texts))
	return c, err
}

// present reports whether text names one of the controls, or several.
func (p *policy) present(pool []agent.Control, ways []likeness, text string) bool {
	_, err := p.match(pool, ways, text)
	return !isAbsent(err)
}

// find is match, with the model to judge paraphrases of the first text.
func (p *policy) find(ctx context.Context, pool []agent.Control, texts ...string) (agent.Control, error) {
	c, _, err := p.findReading(ctx, pool, naming(texts))
	return c, err
}

func naming(targets []string) []reading {
	readings := make([]reading, len(targets))
	for i, target := range targets {
		readings[i].target = target
	}
	return readings
}

// matchReading is match for the targets of readings. It also returns the reading
// that named the control, or else the first.
func (p *policy) matchReading(pool []agent.Control, ways []likeness, readings []reading) (agent.Control, reading, error) {
	labels := make([]label, len(pool))
	for i := range pool {
		labels[i] = label{&pool[i], words(pool[i].Name), words(pool[i].Hint)}
	}
	phrased := make([][]phrase, len(readings))
	for i, r := range readings {
		phrased[i] = phrases(p.expand(r.target))
	}
	for way, alike := range ways {
		for i, r := range readings {
			several := plural.FindStringSubmatch(mask(r.target))
			counts := slices.ContainsFunc(phrased[i], phrase.counts)
			for _, ph := range phrased[i] {
				if counts && way >= len(exactly) && !ph.counts() { // a label that mentions "the third box" is not it
					continue
				}
				var found []agent.Control
				spelt := spellings(ph.words)
				for _, l := range labels {
					if alike(ph, spelt, l) && ph.admits(*l.Control) && (several == nil || hasAll(words(l.Name+" "+l.Hint), words(several[1]))) {
						found = append(found, *l.Control)
					}
				}
				if len(found) > 0 {
					c, err := p.single(r.target, ph, found)
					return c, r, err
				}
			}
		}
	}
	text := readings[0].target
	return agent.Control{}, readings[0], &impasse{why: "nothing here matches " + quoted(text), near: nearest(text, pool, maxCandidates), absent: text}
}

// findReading is to find what matchReading is to match.
func (p *policy) findReading(ctx context.Context, pool []agent.Control, readings []reading) (agent.Control, reading, error) {
	c, r, err := p.matchReading(pool, anyhow, readings)
	if !isAbsent(err) || c.Is(agent.Disabled) || p.bannerInTheWay() {
		return c, r, err
	}
	text := readings[0].target
	if len(cutAt(text, pathJoint)) > 1 { // a model would settle for one part of it
		return c, r, err
	}
	if hedge.MatchString(mask(text)) {
		return c, r, cannot(needsPlanning, text).among(nearest(text, pool, maxCandidates))
	}
	ph := placed(p.expand(text), pool)
	alike, askErr := p.paraphrased(ctx, ph, filter(pool, ph.admits))
	if askErr != nil || len(alike) == 0 {
		return c, r, cmp.Or(askErr, err)
	}
	c, err = p.single(text, ph, alike)
	return c, readings[0], err
}

// placed returns the barest reading of text whose place is on the page.
func placed(text string, pool []agent.Control) phrase {
	for _, ph := range slices.Backward(phrases(text)) {
		if len(ph.near) > 0 && slices.ContainsFunc(pool, func(c agent.Control) bool { return hasAll(words(c.Context+" "+c.Section), ph.near) }) {
			return ph
		}
	}
	return plainest(text)
}

// nearest returns at most n controls, those that share the most with text first.
func nearest(text string, pool []agent.Control, n int) []agent.Control {
	scores := rank.Scores(text, len(pool), func(i int) []rank.Field {
		c := &pool[i]
		return []rank.Field{{Text: c.Name, Weight: 1}, {Text: c.Hint, Weight: 0.7}, {Text: c.Context, Weight: 0.4}, {Text: c.Section, Weight: 0.3}}
	})
	var best []agent.Control
	for _, i := range rank.Order(scores)[:min(n, len(pool))] {
		best = append(best, pool[i])
	}
	return best
}
