package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/rangetable"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// loadMessages returns every message of the public intent data, shuffled, or
// made-up ones if the data is absent.
func loadMessages() ([]string, error) {
	data := os.Getenv("TURNOUT_TEST_DATA")
	if data == "" {
		fmt.Println("TURNOUT_TEST_DATA is not set, so messages are 3 to 20 random words.")
		return randomMessages(), nil
	}
	pattern := filepath.Join(data, "intents", "*", "*.csv")
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		return nil, fmt.Errorf("no file matches %s; check TURNOUT_TEST_DATA", pattern)
	}
	var messages []string
	for _, path := range paths {
		rows, err := readRows(path)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			messages = append(messages, row[0])
		}
	}
	seeded().Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	return messages, nil
}

// readRows returns the rows under a CSV file's header.
func readRows(path string) ([][]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows[min(1, len(rows)):], nil
}

func randomMessages() []string {
	words := strings.Fields("I my the a to is not card order refund payment arrived why when can you help please today twice")
	r, messages := seeded(), make([]string, 2000)
	for i := range messages {
		for range 3 + r.IntN(18) {
			messages[i] += words[r.IntN(len(words))] + " "
		}
	}
	return messages
}

// characters returns all that this Go's Unicode tables know, with a sample of
// those for private use.
func characters() []rune {
	var all []rune
	rangetable.Visit(rangetable.Assigned(unicode.Version), func(r rune) {
		if !unicode.Is(unicode.Cs, r) && (!unicode.Is(unicode.Co, r) || r%1000 == 0) {
			all = append(all, r)
		}
	})
	return all
}

// everyCharacter puts each character inside a word, where the ids show whether
// it was dropped, split off or changed.
func everyCharacter() []string {
	var texts []string
	for _, r := range characters() {
		texts = append(texts, "a"+string(r)+"b")
	}
	return texts
}

// randomStrings mixes scripts, marks, controls and special tokens. A few are
// long enough to be truncated.
func randomStrings() []string {
	r, all := seeded(), characters()
	pieces := []string{" ", " ", " ", "\t", "\n", "Card", "ing", "##", "'", "[", "]", "[CLS]", "[SEP]", "[MASK]", "[unk]", "İ", "Σ", "é", "\u0301", "\u0323", "\u200d", "👍"}
	texts := make([]string, 50_000)
	for i := range texts {
		length := r.IntN(30)
		if i%100 == 0 {
			length = 1000
		}
		var s strings.Builder
		for range length {
			switch r.IntN(8) {
			case 0:
				s.WriteRune(all[r.IntN(len(all))])
			case 1:
				s.WriteRune(all[r.IntN(12_000)]) // the alphabets, punctuation and kana
			case 2, 3:
				s.WriteRune(all[r.IntN(0x250)]) // Latin and the controls
			default:
				s.WriteString(pieces[r.IntN(len(pieces))])
			}
		}
		texts[i] = s.String()
	}
	return texts
}
