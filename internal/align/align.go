// Package align pairs the items of an edited list with those that they came
// from, so that what a file keeps beside an item can follow it.
package align

// Pairs are made in rounds, from the surest sign to the weakest.
type Pairs struct {
	// From holds, for each new item, the index of its old one or -1.
	From  []int
	taken []bool
}

// New returns no pairs yet, between lists of the given lengths.
func New(before, after int) *Pairs {
	p := &Pairs{From: make([]int, after), taken: make([]bool, before)}
	for i := range p.From {
		p.From[i] = -1
	}
	return p
}

// By pairs, in order, the items still single that have the same mark. The empty
// mark pairs with nothing.
func (p *Pairs) By(before, after func(i int) string) {
	waiting := map[string][]int{}
	for i, taken := range p.taken {
		if !taken {
			mark := before(i)
			waiting[mark] = append(waiting[mark], i)
		}
	}
	delete(waiting, "")
	for i, from := range p.From {
		if from >= 0 || len(waiting) == 0 {
			continue
		}
		if mark := after(i); len(waiting[mark]) > 0 {
			p.pair(waiting[mark][0], i)
			waiting[mark] = waiting[mark][1:]
		}
	}
}

// ByPlace pairs the items still single that follow the same item.
func (p *Pairs) ByPlace() {
	next := 0
	for i := range p.From {
		if p.From[i] < 0 && next < len(p.taken) && !p.taken[next] {
			p.pair(next, i)
		}
		if p.From[i] >= 0 {
			next = p.From[i] + 1
		}
	}
}

func (p *Pairs) pair(before, after int) { p.From[after], p.taken[before] = before, true }
