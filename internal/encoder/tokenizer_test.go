package encoder

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestTokensFollowTheFoldersSettings(t *testing.T) {
	const tokenizerConfig, sentenceConfig = "tokenizer_config.json", "sentence_bert_config.json"
	vocabulary := strings.Fields(tinyModel()["vocab.txt"])
	for _, c := range []struct {
		settings   folder
		text, want string
	}{
		{nil, "Cards Café 中文", "card ##s cafe 中 文"},
		{nil, "cardz lo\xffst[SEP][MASK]", "[UNK] lost [SEP] [UNK] [UNK] [UNK]"},
		{nil, strings.Repeat("?", 1000), strings.Repeat("? ", 126)},
		{folder{tokenizerConfig: `{"do_lower_case": false}`}, "Cards card café LOST", "Card ##s card café [UNK]"},
		{folder{tokenizerConfig: `{"do_lower_case": false, "strip_accents": true}`}, "Card café", "Card cafe"},
		{folder{tokenizerConfig: `{"strip_accents": false}`}, "CAFÉ", "café"},
		{folder{tokenizerConfig: `{"tokenize_chinese_chars": false}`}, "中文", "中 ##文"},
		{folder{tokenizerConfig: `{"model_max_length": 4}`}, "lost cards", "lost card"},
		{folder{tokenizerConfig: `{"model_max_length": 1000000000000000019884624838656}`}, "lost cards", "lost card ##s"},
		{folder{tokenizerConfig: `{"do_lower_case": false}`, sentenceConfig: `{"do_lower_case": true}`}, "CAFÉ", "café"},
		{folder{sentenceConfig: `{"max_seq_length": 3}`}, "lost cards", "lost"},
		{folder{sentenceConfig: `{"max_seq_length": 9999}`}, strings.Repeat("?", 1000), strings.Repeat("? ", 126)},
	} {
		f := tinyModel()
		maps.Copy(f, c.settings)
		var got []string
		for _, id := range open(t, f.write(t)).Tokens(c.text) {
			got = append(got, vocabulary[id])
		}
		if want := strings.Fields("[CLS] " + c.want + " [SEP]"); !slices.Equal(got, want) {
			t.Errorf("%v: %.30q\n got %v\nwant %v", c.settings, c.text, got, want)
		}
	}
}

func TestUnknownIsTheTokenForAnUnspellableWord(t *testing.T) {
	e := open(t, tinyModel().write(t))
	if got := e.Tokens("zebra")[1]; got != e.Unknown() {
		t.Errorf("got %d, want %d", got, e.Unknown())
	}
}

func TestAVocabularyMayFallShortOfARoundedTable(t *testing.T) {
	if !fillsTable(30522, 30528) || !fillsTable(30522, 30592) {
		t.Error("a rounded table was refused")
	}
	if fillsTable(30521, 30522) || fillsTable(30000, 30528) || fillsTable(30529, 30528) {
		t.Error("another model's vocabulary was accepted")
	}
}
