package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

var shop = []turnout.Option{
	described("refund", "The customer wants money back.", "I was charged twice", "Cancel it and refund me"),
	described("delivery", "The customer asks where a parcel is."),
	{ID: "opening_hours"},
}

func wantDestinations(t *testing.T, d *Decider, options []turnout.Option, want map[string]string) {
	t.Helper()
	for text, to := range want {
		if a := ask(t, d, turn(options, "How can I help?", text)); fixture.Destination(a, 0.7) != to {
			t.Errorf("%s: %q: got %s at %.2f, want %s", d.provider, text, a.Choice, a.Confidence, to)
		}
	}
}

func TestLearnsFromExamplesDescriptionsAndNames(t *testing.T) {
	wantDestinations(t, open(t, t.TempDir()), shop, map[string]string{
		"please reimburse me":           "refund",
		"has my package been shipped?":  "delivery",
		"what time do you open":         "opening_hours",
		"who painted the Mona Lisa":     stay,
		"No other option fits":          stay,
		"The customer asks a question.": stay,
		"":                              stay,
		"🙂🙂":                            stay,
	})
	wantDestinations(t, Lexical(Options{CacheDir: t.TempDir()}), shop, map[string]string{
		"you chargd me twice":       "refund",
		"WHERE IS MY PARCEL":        "delivery",
		"who painted the Mona Lisa": stay,
	})
}

func TestNothingFitting(t *testing.T) {
	d := open(t, t.TempDir())
	q := turn(shop, "", "who painted the Mona Lisa")
	if a := ask(t, d, q); a.Choice != stay || !a.Sure {
		t.Errorf("with stay offered: %+v", a)
	}
	q.Options, q.None = shop, ""
	if a := ask(t, d, q); a.Confidence > 0.1 {
		t.Errorf("with no way out: %+v", a)
	}
	if a := ask(t, d, turn(nil, "", "hello")); a.Choice != stay {
		t.Errorf("with stay alone: %+v", a)
	}
}

func TestNoneLearnsFromItsExamples(t *testing.T) {
	d := open(t, t.TempDir())
	q := turn(shop, "", "where is the parcel locker")
	if a := ask(t, d, q); fixture.Destination(a, 0.7) != "delivery" {
		t.Fatalf("untaught: %+v", a)
	}
	q.Options[len(shop)].Examples = turnout.NewExamples("where is the nearest parcel locker", "do you have lockers")
	if a := ask(t, d, q); a.Choice != stay {
		t.Errorf("taught: %+v", a)
	}
}

func TestCriteriaOutweighNames(t *testing.T) {
	d := open(t, t.TempDir())
	want := map[string]string{"I need a refund": "delivery", "when is my delivery coming": "refund"}
	wantDestinations(t, d, []turnout.Option{
		described("refund", "The customer asks about a delivery."),
		described("delivery", "The customer wants a refund."),
	}, want)
	wantDestinations(t, d, []turnout.Option{
		described("refund", "", "where is my delivery", "my parcel is late"),
		described("delivery", "", "refund me", "I want my money back"),
	}, want)
}

func TestManyExamplesDoNotDrownOneDescription(t *testing.T) {
	var examples []string
	for _, verb := range []string{"return", "send back", "exchange", "swap", "replace"} {
		for item := range strings.FieldsSeq("order parcel package lamp shoes coat kettle book phone chair") {
			examples = append(examples, "I want to "+verb+" my "+item, "how do I "+verb+" the "+item)
		}
	}
	wantDestinations(t, open(t, t.TempDir()), []turnout.Option{described("returns", "", examples...), shop[1]},
		map[string]string{"where is my parcel": "delivery", "can I return these boots": "returns"})
}

func TestTextThatTheEncoderCannotRead(t *testing.T) {
	d := open(t, t.TempDir())
	wantDestinations(t, d, shop, map[string]string{"где моя посылка": stay, "我要退款": stay, "พัสดุอยู่ที่ไหน": stay})
	for _, language := range [][6]string{
		{"где моя посылка", "когда приедет заказ", "верните деньги", "хочу возврат денег", "где же посылка", "какая завтра погода"},
		{"我的包裹在哪里", "快递什么时候到", "我要退款", "请把钱退给我", "包裹在哪里", "明天天气怎么样"},
		{"¿Dónde está mi paquete?", "¿Cuándo llega mi pedido?", "Quiero que me devuelvan el dinero", "Necesito un reembolso ahora", "dónde está el paquete", "me gusta mucho bailar con mis amigos"},
	} {
		options := []turnout.Option{described("a", "", language[0:2]...), described("b", "", language[2:4]...)}
		wantDestinations(t, d, options, map[string]string{language[4]: "a", language[5]: stay})
	}
}

func TestNoulAndScore(t *testing.T) {
	d := open(t, t.TempDir())
	state, err := turnout.JSON(struct{ Weather string }{"this is awful, I hate it"})
	must(t, err)
	bad, good := turnout.NewExamples("terrible product", "I hate this"), turnout.NewExamples("wonderful product", "I love this")
	record, err := turnout.Ask(t.Context(), d, turnout.Request{State: state, Questions: []turnout.Question{
		{ID: "angry", Kind: turnout.Noul, Options: []turnout.Option{{ID: turnout.False, Examples: good}, {ID: turnout.True, Examples: bad}}},
		{ID: "stars", Kind: turnout.Score, Options: []turnout.Option{{Examples: bad}, {Examples: good}}},
		{ID: "instructed", Kind: turnout.Noul, Instructions: turnout.Text("Is it urgent?")},
		{ID: "numbered", Kind: turnout.Score, Options: []turnout.Option{{Name: "1"}, {Name: "2"}}},
	}})
	must(t, err)
	if yes, score := record.Answer("angry").Yes(), record.Answer("stars").Score(); yes < 0.8 || score > 0.2 {
		t.Errorf("angry = %.2f, stars = %.2f", yes, score)
	}
	for _, id := range []string{"instructed", "numbered"} {
		if a := record.Answer(id); !strings.Contains(a.Abstained, "examples") {
			t.Errorf("%s: %+v, want advice to add examples", id, a)
		}
	}
}

func TestAnyTextGetsASoundAnswer(t *testing.T) {
	d := Lexical(Options{CacheDir: noCache})
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "yes", "no", "\xff", "not, but?", "Shall I?", "confirms"}))
	rapid.Check(t, func(rt *rapid.T) {
		var options []turnout.Option
		for i := range rapid.IntRange(0, 10).Draw(rt, "options") {
			options = append(options, described(fmt.Sprint(i), text.Draw(rt, "when"), rapid.SliceOfN(text, 0, 3).Draw(rt, "examples")...))
		}
		q := turn(options, text.Draw(rt, "replyTo"), text.Draw(rt, "subject"))
		if _, err := turnout.Ask(t.Context(), d, turnout.Request{Questions: []turnout.Question{q}}); err != nil {
			rt.Fatal(err)
		}
	})
}

func TestRefusesWhatItCannotLearn(t *testing.T) {
	var digestOnly turnout.Examples
	must(t, digestOnly.UnmarshalJSON([]byte(`"abc"`)))
	for _, options := range [][]turnout.Option{
		{{ID: "a", Examples: digestOnly}},
		{described("a", "", slices.Repeat([]string{"x"}, 200_001)...)},
	} {
		for _, text := range []string{"hello", "yes"} {
			_, err := Lexical(Options{CacheDir: t.TempDir()}).Decide(t.Context(), turnout.Request{Questions: []turnout.Question{turn(options, "", text)}})
			if !errors.Is(err, turnout.ErrBadRequest) {
				t.Errorf("%q: got %v, want a bad request", text, err)
			}
		}
	}
}

func TestCancelledLearningLeavesNoTrace(t *testing.T) {
	d := open(t, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := d.Decide(ctx, turnout.Request{Questions: []turnout.Question{turn(shop, "", "refund me")}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantDestinations(t, d, shop, map[string]string{"refund me": "refund"})
}

func TestModelFromAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mine")
	must(t, os.CopyFS(dir, os.DirFS(defaultFolder(t))))
	answer := func() turnout.Answer {
		d, err := Open(t.Context(), Options{Model: dir, CacheDir: t.TempDir()})
		must(t, err)
		defer d.Close()
		return ask(t, d, turn(shop, "", "please reimburse me"))
	}
	mine, stock := answer(), ask(t, open(t, t.TempDir()), turn(shop, "", "please reimburse me"))
	if diff := cmp.Diff(stock.Probabilities, mine.Probabilities); diff != "" || !strings.HasPrefix(mine.Model, "mine@") {
		t.Errorf("%s differs from the model that it is a copy of:\n%s", mine.Model, diff)
	}
	must(t, os.WriteFile(filepath.Join(dir, "sentence_bert_config.json"), []byte(`{"max_seq_length": 64}`), 0o644))
	if answer().Model == mine.Model {
		t.Errorf("still called %s after an edit", mine.Model)
	}

	if _, err := Open(t.Context(), Options{Model: "no-such-model"}); err == nil || !strings.Contains(err.Error(), hub.Default.Name) {
		t.Errorf("got %v, want the known models named", err)
	}
}

func TestACancelledRequestStopsBetweenQuestions(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	q := turnout.Question{ID: "q", Kind: turnout.Noul, Instructions: turnout.Text("Is it urgent?")} // refused with no learning
	if _, err := Lexical(Options{CacheDir: noCache}).Decide(ctx, turnout.Request{Questions: []turnout.Question{q}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
