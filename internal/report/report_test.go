package report_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/turnout/turnout/internal/report"
)

func mixed() report.Run {
	return report.Run{Name: "Shop", Steps: "Steps", Cases: []report.Case{
		{Name: "plain", Passed: true},
		{Name: "mended", Passed: true, Healed: true, Difference: []string{"- click Buy", "+ click Order"}},
		{Name: "wobbly", Passed: true, Flaky: true, Attempts: 2, Passes: 1, Failure: "too slow"},
		{Name: "known", Failure: "as before", Change: report.StillFailing},
		{Name: "down", Error: "no site"},
		{Name: "broken", Failure: "no total", Change: report.Regressed, Trace: "click Cart", Screenshot: []byte{0xff, 0xd8, 0xff}},
	}}
}

func TestTheMostUrgentComeFirst(t *testing.T) {
	var got []string
	for _, c := range mixed().Rows() {
		got = append(got, c.Name+": "+c.Status())
	}
	want := []string{
		"broken: failed, regressed", "down: error", "known: failed, still-failing",
		"wobbly: passed, flaky, 1 of 2 passed", "mended: passed, healed", "plain: passed",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := mixed().Verdict(); got != "3 of 6 passed, 2 failed, 1 error, 1 flaky, 1 healed" {
		t.Errorf("got %q", got)
	}
}

func TestAProblemOutsideTheCasesIsRedInEveryForm(t *testing.T) {
	run := report.Run{Cases: []report.Case{{Name: "a", Passed: true}}, Problems: []string{"interrupted"}}
	junit, _ := run.JUnit()
	page, _ := run.HTML()
	for text, want := range map[string]string{string(junit): `errors="1"`, string(page): `"verdict failed"`, string(run.Markdown()): "## ❌"} {
		if !strings.Contains(text, want) || !strings.Contains(text, "interrupted") {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

const markup = "<script>x</script> | [a](b) https://shop.example @ada\n````\n# no\x00\x1b"

func withMarkup() report.Run {
	return report.Run{Name: markup, Model: markup, Notes: []string{markup}, Problems: []string{markup}, Cases: []report.Case{{
		Name: markup, File: markup, Failure: markup, Trace: markup, URL: markup, Log: markup, Difference: []string{markup}, Screenshot: []byte(markup),
	}}}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	fence := ""
	for line := range strings.SplitSeq(string(withMarkup().Markdown()), "\n") {
		switch {
		case fence != "":
			if strings.HasPrefix(line, fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "```"):
			fence = line[:strings.LastIndex(line, "`")+1]
		case slices.ContainsFunc([]string{"<script>", "[a]", "@ada", "https://", "> |", "\x00"}, func(s string) bool { return strings.Contains(line, s) }), strings.HasPrefix(line, "# "):
			t.Errorf("markup in %q", line)
		}
	}
	if fence != "" {
		t.Error("a block was left open")
	}
}

func TestTextStaysTextInHTMLAndXML(t *testing.T) {
	page, err := withMarkup().HTML()
	if err != nil {
		t.Fatal(err)
	}
	doc, err := html.Parse(strings.NewReader(string(page)))
	if err != nil {
		t.Fatal(err)
	}
	for node := range doc.Descendants() {
		if node.Type == html.ElementNode && node.Data == "script" {
			t.Error("the page has a script")
		}
		for _, a := range node.Attr {
			if a.Key == "src" && !strings.HasPrefix(a.Val, "data:image/jpeg;") || a.Key == "href" && !strings.HasPrefix(a.Val, "#") {
				t.Errorf("the page needs %s", a.Val)
			}
		}
	}
	junit, _ := withMarkup().JUnit()
	var parsed struct {
		Traces []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal(junit, &parsed); err != nil || !strings.HasPrefix(parsed.Traces[0], "<script>") {
		t.Errorf("%v in\n%s", err, junit)
	}
}

func TestEachFormShowsAHealing(t *testing.T) {
	junit, _ := mixed().JUnit()
	page, _ := mixed().HTML()
	for _, text := range [][]byte{junit, page, mixed().Markdown()} {
		if text := html.UnescapeString(string(text)); !strings.Contains(text, "- click Buy") || !strings.Contains(text, "+ click Order") {
			t.Errorf("no difference in\n%s", text)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	var run report.Run
	long := strings.Repeat(strings.Repeat("long ", 100)+"\n", 40)
	for i := range 3000 {
		run.Cases = append(run.Cases, report.Case{Name: fmt.Sprint("case ", i), Passed: i < 2900, Failure: long, Trace: long})
	}
	text := string(run.Markdown())
	if n := utf8.RuneCountInString(text); n > 65_536 || !strings.Contains(text, "| case 2999 | failed") || !strings.Contains(text, "more are in") {
		t.Errorf("%d characters:\n%.2000s", n, text)
	}
}

func TestCompare(t *testing.T) {
	before := []report.Case{{Name: "a", Passed: true}, {Name: "b"}, {Name: "c", Digest: "1"}, {Name: "gone"}}
	now := []report.Case{{Name: "a"}, {Name: "b", Passed: true}, {Name: "c", Digest: "2"}, {Name: "d"}}
	changes, baseline := report.Compare(time.Time{}, before, now)
	if !slices.Equal(changes, []report.Change{report.Regressed, report.Fixed, report.Edited, report.New}) ||
		baseline.Summary() != "1 regressed, 1 fixed, 1 new, 1 changed-test" || !slices.Equal(baseline.NotRun, []string{"gone"}) {
		t.Errorf("got %v, %+v", changes, baseline)
	}
}
