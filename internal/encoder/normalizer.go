package encoder

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	unicodenorm "golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// A normalizer cuts text into words, spelt as the vocabulary spells them.
type normalizer struct {
	lowercase, stripAccents, splitHan bool
}

// words yields the normalized words of text. Each punctuation mark is a word.
func (n normalizer) words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsFuncSeq(text, isSpace) {
			for field = n.normalize(field); field != ""; {
				end := strings.IndexFunc(field, n.standsAlone)
				if end < 0 {
					end = len(field)
				} else if end == 0 {
					_, end = utf8.DecodeRuneInString(field)
				}
				if !yield(field[:end]) {
					return
				}
				field = field[end:]
			}
		}
	}
}

func (n normalizer) normalize(s string) string {
	s = without(s, isInvisible)
	if n.stripAccents {
		s = without(unicodenorm.NFD.String(s), isAccent)
	}
	if n.lowercase {
		// İ is the one letter whose lower case is two runes.
		s = strings.ToLower(strings.ReplaceAll(s, "İ", "i\u0307"))
	}
	return s
}

func (n normalizer) standsAlone(r rune) bool {
	return isPunctuation(r) || n.splitHan && unicode.Is(han, r)
}

func without(s string, drop func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if drop(r) {
			return -1
		}
		return r
	}, s)
}

func isSpace(r rune) bool { return unicode.IsSpace(r) && !isInvisible(r) }

// unicode8 is the characters of Unicode 8, whose tables the reference tokenizer
// uses to find accents and invisible characters. It keeps all later ones.
var unicode8 = rangetable.Assigned("8.0.0")

// isInvisible also holds for bytes that are not UTF-8.
func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(unicode8, r)
}

func isAccent(r rune) bool {
	switch r { // These have changed category since Unicode 8.
	case 0x1734, 0x1171E:
		return true
	case 0x1885, 0x1886, 0xA9BD, 0x111C9:
		return false
	}
	return r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) && unicode.Is(unicode8, r)
}

// isPunctuation counts ASCII's symbols, such as $ and +, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// han is the ideographs that the reference tokenizer treats as a word each.
var han = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}
