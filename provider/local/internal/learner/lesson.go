package learner

import (
	"github.com/turnout/turnout/internal/encoder/vec"
)

// A text's phrasing counts for nothing in a lesson of fewTexts, and for up to
// phrasingWeight of its meaning in a large one.
const phrasingWeight, fewTexts = 0.6, 100

// A Lesson is all that was learnt about one set of options. It is immutable,
// and made of flat slices so that it loads without being decoded.
type Lesson struct {
	// Option i was learnt from the texts firstText[i] up to firstText[i+1].
	firstText   []uint32
	textWeights []float32
	described   []float32 // for each option, the share of its texts that describe messages
	breadths    []float32 // for each option, 1 less the length of its mean embedding

	// These are empty in a lesson of words alone.
	textKeys   []uint64
	embeddings []int8    // a row for each text
	usual      []float32 // the mean of the texts' phrasing
	planes     []float32 // a row for each option: its machine's weights
	centroids  []float32 // a row for each option

	vocabulary
	// Feature f counts towards owners[j] by wordWeights[j], for each j from
	// firstWeight[f] up to firstWeight[f+1].
	firstWeight []uint32
	owners      []uint16
	wordWeights []float32
}

func (l *Lesson) options() int { return len(l.firstText) - 1 }

// dim is the length of an embedding, or 0 in a lesson of words alone.
func (l *Lesson) dim() int { return len(l.planes) / l.options() }

func (l *Lesson) texts(option int) (from, to int) {
	return int(l.firstText[option]), int(l.firstText[option+1])
}

func (l *Lesson) embedding(text int) embedding { return row(l.embeddings, text, 2*l.dim()) }

// place returns where the machines see a text: at its meaning, moved by what is
// unusual in its phrasing. That tells "what is my rate" from "change my rate",
// but only once there are enough texts to show what is usual.
func (l *Lesson) place(e embedding) []float32 {
	at, unusual := e.meaning().unit(), e.phrasing().unit()
	vec.Axpy(-1, l.usual, unusual)
	vec.Normalize(unusual)
	if texts := float32(len(l.textKeys)); texts > fewTexts {
		vec.Axpy(phrasingWeight*(1-fewTexts/texts), unusual, at)
		vec.Normalize(at)
	}
	return at
}

func row[T any](rows []T, i, dim int) []T { return rows[i*dim : (i+1)*dim] }
