package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
	"github.com/turnout/turnout/internal/browsertest"
	"github.com/turnout/turnout/internal/testenv"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// The scripts play the model's part. They show that the offered options are
// enough to win, and say nothing about how well any model picks.
var scripts = []struct {
	task, instruction string
	play              func(p *picker)
}{
	{"click-button", `"(.+)"`, func(p *picker) { p.Click(p.Args[0]) }},
	{"unicode-test", `"(.+)"`, func(p *picker) { p.Click(p.Args[0]) }},
	{"click-link", `"(.+)"`, func(p *picker) { p.Click(p.Args[0]) }},
	{"click-dialog", ``, func(p *picker) { p.Click("Close") }},
	{"focus-text", ``, func(p *picker) { p.Pick(`^click textbox`) }},
	{"click-collapsible", ``, func(p *picker) { p.Pick(`^click .*Section`); p.Submit() }},
	{"click-tab-2", `"(.+)"`, func(p *picker) {
		for tab := 2; tab <= 3 && p.Find(`(^click clickable `+exactly(p.Args[0])+`)`) == ""; tab++ {
			p.Click("Tab #" + strconv.Itoa(tab))
		}
		p.Click(p.Args[0])
	}},
	{"click-menu", `Select (.+)`, func(p *picker) {
		path := strings.Split(p.Args[0], ">")
		for _, name := range path[:len(path)-1] {
			p.Pick(`^hover \w+ ` + exactly(name))
		}
		p.Click(path[len(path)-1])
	}},
	{"click-checkboxes", `Select (.+) and`, func(p *picker) {
		for name := range strings.SplitSeq(p.Args[0], ", ") {
			if name != "nothing" {
				p.Pick(`^check checkbox ` + exactly(name))
			}
		}
		p.Submit()
	}},
	{"click-option", `Select (.+) and`, func(p *picker) { p.Pick(`^check radio ` + exactly(p.Args[0])); p.Submit() }},
	{"choose-list", `Select (.+) from`, func(p *picker) { p.PickWith(`^select`, exactly(p.Args[0])); p.Submit() }},
	{"click-scroll-list", `Select (.+) from`, func(p *picker) {
		for name := range strings.SplitSeq(p.Args[0], ", ") {
			p.PickWith(`^select`, exactly(name))
		}
		p.Submit()
	}},
	{"form-sequence-3", `Choose (.+) from.*"(.+)"`, func(p *picker) { p.Click("▾"); p.Click(p.Args[0]); p.Click(p.Args[1]) }},
	{"use-spinner", `Select (\S+)`, func(p *picker) {
		n, _ := strconv.Atoi(p.Args[0])
		for range max(n, -n) {
			p.Pick(`^click .*` + map[bool]string{true: "up", false: "down"}[n > 0])
		}
		p.Submit()
	}},
	{"click-button-sequence", ``, func(p *picker) { p.Click("ONE"); p.Click("TWO") }},
	{"scroll-text-2", `to the (\w+)`, func(p *picker) { p.Pick(`^scroll textbox “[^”]*” ` + p.Args[0]); p.Submit() }},
	{"enter-text", `"(.+)"`, func(p *picker) { p.Type(p.Args[0], ""); p.Submit() }},
	{"enter-time", `Enter (.+) as`, func(p *picker) { p.Type(p.Args[0], ""); p.Submit() }},
	{"enter-password", ``, func(p *picker) {
		p.PickWith(`^fill in the fields`, `^the secret`)
		p.Submit()
	}},
	{"login-user", `username "(.+?)"`, func(p *picker) {
		p.Type(p.Args[0], `.*Username`)
		p.PickWith(`^type into .*Password`, `^the secret`)
		p.Click("Login")
	}},
	{"multi-orderings", `for (.+) movies directed by (.+) from year (\d+)`, func(p *picker) {
		for i, field := range []string{"Genre", "Director", "Year"} {
			p.Type(p.Args[i], `.*`+field)
		}
		p.Submit()
	}},
	{"use-autocomplete", `starts with "(.+?)"(?: and ends with "(.+)")?`, func(p *picker) {
		p.Type(p.Args[0], "")
		p.Pick(`^click \w+ “` + p.Args[0] + `[^”]*”`)
		p.Submit()
	}},
	{"read-table", `value of (.+) into`, func(p *picker) {
		value := p.Find(`^` + p.Args[0] + ` \| (.+)`)
		p.Copy(value)
		p.Type(value, "")
		p.Submit()
	}},
	{"copy-paste", ``, func(p *picker) {
		p.PickWith(`^copy`, `^“`+regexp.QuoteMeta(p.Find(`holds “([^”]+)`))+`”`)
		p.PickWith(`^type into [^(]*(\([^h].*)?$`, `^value_1`)
		p.Submit()
	}},
	{"find-word", `the (\d+|first|last)`, func(p *picker) {
		words := strings.Fields(strings.Split(p.Text, "\n")[1])
		n, err := strconv.Atoi(p.Args[0])
		if err != nil {
			n = map[string]int{"first": 1, "last": len(words)}[p.Args[0]]
		}
		word := strings.Trim(words[n-1], ".,")
		p.Copy(word)
		p.Type(word, "")
		p.Submit()
	}},
	{"use-slider", `Select (\S+)`, func(p *picker) {
		want, _ := strconv.Atoi(p.Args[0])
		for range 40 {
			at, _ := strconv.Atoi(p.Find(`^(-?\d+)$`))
			if at == want {
				break
			}
			p.PickWith(`^press a key in [^t]`, map[bool]string{true: "ArrowRight", false: "ArrowLeft"}[at < want])
		}
		p.Submit()
	}},
	{"drag-box", ``, func(p *picker) { p.PickWith(`^drag \w+ “s”`, `^onto \w+ “L”`); p.Submit() }},
	{"drag-circle", `circle (\w+)`, func(p *picker) { p.PickWith(`^drag`, exactly(p.Args[0])); p.Submit() }},
	{"drag-sort-numbers", ``, func(p *picker) {
		numbers := func() []string { return regexp.MustCompile(`(?m)^-?\d+$`).FindAllString(p.Text, -1) }
		sorted := slices.SortedFunc(slices.Values(numbers()), func(a, b string) int {
			x, _ := strconv.Atoi(a)
			y, _ := strconv.Atoi(b)
			return x - y
		})
		for i, number := range sorted {
			if there := numbers()[i]; there != number {
				p.PickWith(`^drag \w+ `+exactly(number), `^onto \w+ `+exactly(there))
			}
		}
		p.Submit()
	}},
	{"email-inbox-delete", `by (\w+)`, func(p *picker) { p.Pick(`(?i)^click \w+ “[^”]*(trash|delete).* in “` + p.Args[0]) }},
	{"search-engine", `enter "(.+?)".* the (\d+)`, func(p *picker) {
		n, _ := strconv.Atoi(p.Args[1])
		p.Type(p.Args[0], "")
		p.Click("Search")
		if n > 3 {
			p.Click(strconv.Itoa((n + 2) / 3))
		}
		p.Click(p.Args[0])
	}},
}

func TestAScriptedPickerWinsThroughTheOfferedOptions(t *testing.T) {
	dir := testenv.Dir(t, "TURNOUT_TEST_MINIWOB")
	for _, script := range scripts {
		t.Run(script.task, func(t *testing.T) {
			t.Parallel()
			for seed := 1; seed <= 2; seed++ {
				var p *picker
				o, err := episode{script.task, seed}.play(t.Context(), browsertest.Browser(t), dir, func(utterance string) (agent.Policy, agent.Options) {
					var stop func()
					p, stop = newPicker(regexp.MustCompile(script.instruction).FindStringSubmatch(utterance)[1:], script.play)
					t.Cleanup(stop)
					return vote.New(vote.Options{}), agent.Options{Decider: p, OnEvent: p.onEvent, MaxSteps: 50}
				})
				if err != nil {
					t.Fatal(err)
				}
				if !o.won() {
					t.Errorf("%q: reward %v after %v\n%s\n%s\n%s", o.utterance, o.reward, o.result.Steps, o.result.Reason, p.Text, p.stuck)
				}
			}
		})
	}
}
