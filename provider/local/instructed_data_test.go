//go:build calibrate

package local

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

// A quiz is a question as a program written for Jev would ask it, and the index of the right outcome.
type quiz struct {
	state string
	q     turnout.Question
	want  int
}

// A quizSet is quizzes of one sort.
type quizSet struct {
	name    string
	quizzes []quiz
}

type quizSets []quizSet

func (s *quizSets) add(name, state string, want int, kind turnout.Kind, instructions string, options ...turnout.Option) {
	i := slices.IndexFunc(*s, func(set quizSet) bool { return set.name == name })
	if i < 0 {
		i, *s = len(*s), append(*s, quizSet{name: name})
	}
	q := turnout.Question{ID: "q", Kind: kind, Instructions: turnout.Text(instructions), Options: options}
	(*s)[i].quizzes = append((*s)[i].quizzes, quiz{state, q, want})
}

func drawSome[T any](r *rand.Rand, from []T, n int) (drawn []T) {
	for _, i := range r.Perm(len(from))[:min(n, len(from))] {
		drawn = append(drawn, from[i])
	}
	return drawn
}

// intentQuizzes draws questions about the messages of one file, with examples from train-10.
func intentQuizzes(t *testing.T, sets *quizSets, set, file string) {
	const rounds = 100
	r := rand.New(rand.NewPCG(1, 2))
	labels, taught := fixture.ByLabel(fixture.Messages(t, set, "train-10"))
	_, held := fixture.ByLabel(slices.DeleteFunc(fixture.Messages(t, set, file), func(m fixture.Message) bool { return slices.Contains(taught[m.Label], m.Text) }))
	one := func(label string) string { return held[label][r.IntN(min(len(held[label]), 6))] }
	words := strings.NewReplacer("_", " ", "?", "").Replace
	for range rounds {
		offered := drawSome(r, labels, 5)
		var named, sentenced, shown []turnout.Option
		for _, label := range offered {
			named = append(named, turnout.Option{ID: label})
			sentenced = append(sentenced, described(label, "The customer asks about "+words(label)+"."))
			shown = append(shown, described(label, "", taught[label][:3]...))
		}
		about := "Is this about " + words(offered[0]) + "?"
		var others []string
		for _, label := range drawSome(r, slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return l == offered[0] }), 3) {
			others = append(others, taught[label][0])
		}
		for want, label := range offered {
			text := one(label)
			sets.add("choice of 5, labels alone: "+set, text, want, turnout.Choice, "What is this about?", named...)
			sets.add("choice of 5, descriptions: "+set, text, want, turnout.Choice, "What is this about?", sentenced...)
			sets.add("choice of 5, 3 examples: "+set, text, want, turnout.Choice, "What is this about?", shown...)
			if want > ifFalse {
				continue
			}
			sets.add("noul, instructions: "+set, text, want, turnout.Noul, about)
			sets.add("noul, instructions, one sentence of three: "+set, one(offered[2])+"\n"+text+"\n"+one(offered[3]), want, turnout.Noul, about)
			sets.add("noul, 3 examples of true: "+set, text, want, turnout.Noul, about, described(turnout.True, "", taught[offered[0]][:3]...))
			sets.add("noul, 3 examples of each: "+set, text, want, turnout.Noul, about,
				described(turnout.True, "", taught[offered[0]][:3]...), described(turnout.False, "", others...))
		}
	}
}

// Each scale says the same in another program's words.
var scales = [][]string{
	{"Negative", "Neutral", "Positive"},
	{"The writer is unhappy, angry or disappointed", "The writer states facts without an opinion", "The writer is pleased, happy or grateful"},
	{"Terrible: strong dislike", "Neither good nor bad", "Excellent: strong praise"},
}

// ratingQuizzes draws questions about texts that people rated from -4 to 4,
// evenly from three levels. Even rows are for fitting, and odd ones for reporting.
func ratingQuizzes(t *testing.T, sets *quizSets, set string, parity int) {
	const rounds = 30
	const feeling = 1 // a mean rating nearer to 0 than this is neutral
	r := rand.New(rand.NewPCG(3, 4))
	var taught, held [3][]string
	for i, line := range strings.Split(strings.TrimSpace(readRatings(t, set)), "\n") {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		rating, err := strconv.ParseFloat(fields[1], 64)
		must(t, err)
		level := 1 + int(max(-1, min(1, rating/feeling)))
		if text := html.UnescapeString(fields[2]); i%4 == 0 {
			taught[level] = append(taught[level], text)
		} else if i%2 == parity {
			held[level] = append(held[level], text)
		}
	}
	for level := range taught {
		taught[level] = drawSome(r, taught[level], 40)
	}
	for round := range rounds {
		scale := scales[round%len(scales)]
		texts := [3][]string{drawSome(r, held[0], 3), drawSome(r, held[1], 3), drawSome(r, held[2], 3)}
		for _, examples := range []int{0, 5, 20} {
			var levels, options []turnout.Option
			for level, when := range scale {
				levels = append(levels, described("", when, drawSome(r, taught[level], examples)...))
				options = append(options, levels[level])
				options[level].ID = strings.ToLower(scales[0][level])
			}
			good, bad := levels[2], levels[0]
			good.ID, bad.ID = turnout.True, turnout.False
			for want := range texts {
				for _, text := range texts[want] {
					sets.add(fmt.Sprintf("score of 3, %d examples: %s", examples, set), text, want, turnout.Score, "How does the writer feel?", levels...)
					if examples < 20 {
						sets.add(fmt.Sprintf("choice of 3 feelings, %d examples: %s", examples, set), text, want, turnout.Choice, "How does the writer feel?", options...)
					}
					if want != 1 {
						sets.add(fmt.Sprintf("noul on feeling, %d examples: %s", examples, set), text, 1-want/2, turnout.Noul, "Is the writer pleased?", good, bad)
					}
				}
			}
		}
	}
}

// readRatings returns a file of Hutto and Gilbert's ratings, from the archive in VADER's source package.
func readRatings(t *testing.T, set string) string {
	file, err := os.Open(testenv.Dir(t, "TURNOUT_TEST_RATINGS"))
	must(t, err)
	defer file.Close()
	var within io.Reader = file
	for _, name := range []string{"hutto_ICWSM_2014.tar.gz", set + "_GroundTruth.txt"} {
		unzipped, err := gzip.NewReader(within)
		must(t, err)
		archive := tar.NewReader(unzipped)
		for found := false; !found; {
			header, err := archive.Next()
			must(t, err)
			found = path.Base(header.Name) == name
		}
		within = archive
	}
	text, err := io.ReadAll(within)
	must(t, err)
	return string(text)
}
