package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// maxLoss is how many points of accuracy 8 bits may cost.
const maxLoss = 0.3

// compareAccuracy gives each side's embeddings to the same plain classifier,
// which learns from 10 examples a label and is tried on validation messages.
func (b *bench) compareAccuracy(ctx context.Context) error {
	data := os.Getenv("TURNOUT_TEST_DATA")
	if data == "" {
		fmt.Println("Accuracy is compared only with TURNOUT_TEST_DATA.")
		return nil
	}
	var texts, labels []string
	var examples int
	for _, name := range []string{"train-10.csv", "val.csv"} {
		rows, err := readRows(filepath.Join(data, "intents", "clinc150", name))
		if err != nil {
			return err
		}
		examples = len(texts)
		for _, row := range rows {
			texts, labels = append(texts, row[0]), append(labels, row[1])
		}
	}

	fmt.Printf("\nNearest centroid on CLINC150, from %d examples, on %d validation messages\n", examples, len(texts)-examples)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tRight\tMean cosine with fp32\tLowest")
	var reference [][]float32
	var right []float64
	for _, s := range b.sides(ctx) {
		r, err := s.ask(request{Op: "embed", Texts: texts, Batch: 8})
		if err != nil {
			return err
		}
		if reference == nil {
			reference = r.Vectors
		}
		mean, lowest := cosines(r.Vectors, reference)
		right = append(right, percentRight(r.Vectors, labels, examples))
		fmt.Fprintf(table, "%s\t%.2f%%\t%.4f\t%.4f\n", s.name, right[len(right)-1], mean, lowest)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if loss := right[fp32Side] - right[ourSide]; loss > maxLoss {
		return fmt.Errorf("%.2f points of accuracy were lost, which is over %v", loss, maxLoss)
	}
	return nil
}

// percentRight learns from the first vectors and is tried on the rest.
func percentRight(vectors [][]float32, labels []string, examples int) float64 {
	names := slices.Compact(slices.Sorted(slices.Values(labels)))
	centroids := vec.New(len(names), len(vectors[0]))
	for i, v := range vectors[:examples] {
		vec.Axpy(1, v, centroids.Row(slices.Index(names, labels[i])))
	}
	right, scores := 0, make([]float64, len(names))
	for i := examples; i < len(vectors); i++ {
		for n := range names {
			c := centroids.Row(n)
			scores[n] = float64(vec.Dot(c, vectors[i])) / math.Sqrt(float64(vec.Dot(c, c)))
		}
		if names[slices.Index(scores, slices.Max(scores))] == labels[i] {
			right++
		}
	}
	return 100 * float64(right) / float64(len(vectors)-examples)
}

// cosines compares unit vectors in pairs.
func cosines(a, b [][]float32) (mean, lowest float64) {
	lowest = 1
	for i := range a {
		cosine := float64(vec.Dot(a[i], b[i]))
		mean, lowest = mean+cosine/float64(len(a)), min(lowest, cosine)
	}
	return mean, lowest
}
