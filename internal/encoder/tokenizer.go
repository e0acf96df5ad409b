package encoder

import (
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxWordRunes is the length past which WordPiece calls a word unknown.
const maxWordRunes = 100

// specials are the tokens that stand for themselves when a text spells them out.
var specials = []string{"[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]"}

// A tokenizer gives the same ids as BERT's WordPiece in Hugging Face's
// tokenizers library.
type tokenizer struct {
	normalizer
	ids                  map[string]int32 // a piece that continues a word starts with ##
	first, last, unknown int32
	maxTokens            int
}

func readTokenizer(path string, cfg config) (*tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, unreadable(err)
	}
	vocabulary := string(withoutBOM(data))
	t := &tokenizer{
		normalizer: cfg.normalizer,
		ids:        make(map[string]int32, strings.Count(vocabulary, "\n")+1),
		maxTokens:  cfg.maxTokens,
	}
	count := 0
	for line := range strings.Lines(vocabulary) {
		t.ids[strings.TrimRightFunc(line, unicode.IsSpace)] = int32(count)
		count++
	}
	if !fillsTable(count, cfg.Vocabulary) {
		return nil, damaged(path, "there are %d tokens where config.json calls for %d", count, cfg.Vocabulary)
	}
	for i, id := range []*int32{&t.first, &t.last, &t.unknown} {
		var ok bool
		if *id, ok = t.ids[specials[i]]; !ok {
			return nil, unsupported(path, "there is no %s token", specials[i])
		}
	}
	return t, nil
}

// fillsTable reports whether a vocabulary goes with a table of so many
// embeddings. Some models round their table up to a multiple of 8 to 128.
func fillsTable(tokens, rows int) bool {
	roundedTo := min(rows&-rows, 128)
	return tokens == rows || roundedTo >= 8 && rows-roundedTo < tokens && tokens < rows
}

func (t *tokenizer) encode(text string) []int32 {
	limit := t.maxTokens - 1
	ids := append(make([]int32, 0, min(len(text)/3+2, t.maxTokens)), t.first)
	for text != "" && len(ids) < limit {
		plain, special, rest := t.cutSpecial(text)
		for word := range t.words(plain) {
			if ids = t.appendPieces(ids, word); len(ids) >= limit {
				break
			}
		}
		if special != "" {
			ids = append(ids, t.ids[special])
		}
		text = rest
	}
	return append(ids[:min(len(ids), limit)], t.last)
}

// cutSpecial cuts text around the first special token in it, if there is one.
func (t *tokenizer) cutSpecial(text string) (before, special, after string) {
	for i := range len(text) {
		if text[i] != '[' {
			continue
		}
		for _, s := range specials {
			if rest, ok := strings.CutPrefix(text[i:], s); ok {
				if _, known := t.ids[s]; known {
					return text[:i], s, rest
				}
			}
		}
	}
	return text, "", ""
}

// appendPieces spells a word with the longest pieces that fit, from left to
// right, or as one unknown token if any part of it has no piece.
func (t *tokenizer) appendPieces(ids []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > maxWordRunes {
		return append(ids, t.unknown)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = "##" {
		id, length := t.longestPiece(prefix, word)
		if length == 0 {
			return append(ids[:before], t.unknown)
		}
		ids, word = append(ids, id), word[length:]
	}
	return ids
}

func (t *tokenizer) longestPiece(prefix, word string) (id int32, length int) {
	key := prefix + word
	for length = len(word); length > 0; length-- {
		if id, ok := t.ids[key[:len(prefix)+length]]; ok {
			return id, length
		}
	}
	return 0, 0
}
