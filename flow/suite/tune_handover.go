package suite

import (
	"cmp"
	"slices"
)

// slack is the mistakes a turn, in wrong stays, that are worth answering more
// locally: one in a hundred, which few suites could tell from chance.
const slack = 0.01

// A HandOverTuning is how a suite fares at each hand-over point, at the flow's own threshold.
type HandOverTuning struct {
	// Current is the point in use, and is among the rows.
	Current     float64       `json:"current"`
	Recommended float64       `json:"recommended"`
	Rows        []HandOverRow `json:"points"`
}

// A HandOverRow counts, at one hand-over point, the turns that a model decided
// and that say where they should lead. A case counts up to the first turn that
// goes astray. The cost is of every turn up to there.
type HandOverRow struct {
	Point float64 `json:"point"`
	LocalShare
	// Right counts the turns that led where they should, and LocalRight the local ones among them.
	Right      int `json:"right"`
	LocalRight int `json:"local_right"`
	WrongMoves int `json:"wrong_moves"`
	WrongStays int `json:"wrong_stays"`
}

func newHandOverTuning(current float64) *HandOverTuning {
	h := &HandOverTuning{Current: current}
	for _, point := range handOverPoints(current) {
		h.Rows = append(h.Rows, HandOverRow{Point: point})
	}
	return h
}

// handOverPoints returns those worth trying, in rising order. At 1, all that is not certain is handed over.
func handOverPoints(current float64) []float64 { return slices.Compact(append(thresholds(current), 1)) }

func (r *HandOverRow) count(c Case, result Result) {
	var routing Row
	routing.count(c, result)
	r.WrongMoves, r.WrongStays = r.WrongMoves+routing.WrongMoves, r.WrongStays+routing.WrongStays
	for i, turn := range result.Turns {
		if turn.Provider == "" || !c.Turns[i].checksRoute() {
			r.CostUSD += turn.HostedUSD
			continue
		}
		if r.add(turn); turn.Astray {
			continue
		}
		if r.Right++; turn.local() {
			r.LocalRight++
		}
	}
}

// recommend returns a point that hands over the fewest turns, among those whose
// mistakes are within the slack of the least.
func (h *HandOverTuning) recommend(wrongMoveCost float64) float64 {
	mistakes := func(r HandOverRow) float64 {
		return (&Row{WrongMoves: r.WrongMoves, WrongStays: r.WrongStays}).mistakes(wrongMoveCost)
	}
	byMistakes := func(a, b HandOverRow) int { return cmp.Compare(mistakes(a), mistakes(b)) }
	byThrift := func(a, b HandOverRow) int { return cmp.Or((a.Turns-a.Local)-(b.Turns-b.Local), byMistakes(a, b)) }

	safest := slices.MinFunc(h.Rows, byMistakes)
	good := slices.DeleteFunc(slices.Clone(h.Rows), func(r HandOverRow) bool {
		return mistakes(r) > mistakes(safest)+slack*float64(safest.Turns)
	})
	cheapest := slices.MinFunc(good, byThrift)
	var best []float64
	for _, row := range good {
		if byThrift(row, cheapest) == 0 {
			best = append(best, row.Point)
		}
	}
	return among(best, h.Current)
}
