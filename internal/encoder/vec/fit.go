package vec

import "math"

const (
	// maxLoad bounds the four weights whose products AVX2 adds in 16 bits: their
	// positive ones may total this much, and so may their negative ones. Rounding
	// adds at most 2, and 128·255 still fits.
	maxLoad = 126
	// quietShare of the average power is credited to every input, since one
	// that is quiet in the sample may be loud in use.
	quietShare = 0.25
)

// Fit sets l to approximate weights·x + bias, most closely for inputs like the
// columns of sample. It reports whether all those numbers were finite.
func (l *Linear) Fit(weights Matrix, bias []float32, sample Matrix) bool {
	inputs := len(l.balance)
	need(weights.rows == len(l.panels)*Lanes && weights.cols == inputs && len(bias) == weights.rows &&
		sample.rows == inputs && sample.cols > 0, "Fit to the wrong shape")
	l.setBalance(weights, sample)
	mean, unbalance := make([]float32, inputs), make([]float32, inputs)
	for k, b := range l.balance {
		for _, v := range sample.Row(k) {
			mean[k] += v
		}
		mean[k] *= b / float32(sample.cols)
		unbalance[k] = 1 / b
	}

	row, finite := make([]float32, inputs), true
	for i := range weights.rows {
		for k, w := range weights.Row(i) {
			row[k] = w * unbalance[k]
		}
		p := &l.panels[i/Lanes]
		p.scale[i%Lanes], p.total[i%Lanes] = roundRow(l.weights[i/Lanes*inputs/Lanes:], i%Lanes, row)
		// What rounding takes from the average input's result goes into the bias.
		p.bias[i%Lanes] = bias[i] + Dot(row, mean)
		finite = finite && math.Abs(float64(p.bias[i%Lanes])) <= math.MaxFloat32
	}
	return finite
}

// setBalance evens out the inputs. BERT has a few features far louder than the
// rest, which would leave those only a few levels. Half of each difference, on
// a log scale, moves into the weights, as in SmoothQuant (Xiao et al., 2023).
func (l *Linear) setBalance(weights, sample Matrix) {
	ofWeights, ofInputs := make([]float32, weights.cols), make([]float32, weights.cols)
	for i := range weights.rows {
		for k, w := range weights.Row(i) {
			ofWeights[k] += w * w
		}
	}
	for k := range ofInputs {
		ofInputs[k] = Dot(sample.Row(k), sample.Row(k))
	}
	relativePower(ofWeights)
	relativePower(ofInputs)
	for k := range l.balance {
		l.balance[k] = float32(math.Sqrt(math.Sqrt(float64(ofWeights[k] / ofInputs[k]))))
	}
}

// relativePower divides powers by their mean, and adds [quietShare].
func relativePower(powers []float32) {
	var mean float32
	for _, p := range powers {
		mean += p / float32(len(powers))
	}
	for k, p := range powers {
		powers[k] = p/max(mean, finestStep) + quietShare
	}
}

// roundRow writes row as output i of a panel's blocks, and leaves in row what
// the rounding lost.
func roundRow(blocks []weightBlock, i int, row []float32) (scale float32, total int32) {
	var load float64 // twice the greater of a group's positive and negative totals
	for k := 0; k < len(row); k += Lanes {
		for pair := k; pair < k+quad; pair += 2 {
			a, b, c, d := float64(row[pair]), float64(row[pair+1]), float64(row[pair+quad]), float64(row[pair+quad+1])
			if group := math.Abs(a) + math.Abs(b) + math.Abs(c) + math.Abs(d) + math.Abs(a+b+c+d); group > load {
				load = group
			}
		}
	}
	scale = max(float32(load/2/maxLoad), finestStep)
	perScale := 1 / scale
	for k, w := range row {
		level := round(w * perScale)
		blocks[k/Lanes][i][k%Lanes] = int8(level)
		total += level
		row[k] = w - float32(level)*scale
	}
	return scale, total
}
