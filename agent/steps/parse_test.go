package steps

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// outline writes the likeliest reading of each step as kind(target|value).
func outline(goal string) string {
	var parts []string
	for _, in := range parse(goal) {
		if in.kind == unknown {
			parts = append(parts, "?"+in.text)
		} else {
			parts = append(parts, fmt.Sprintf("%s(%s|%s)", in.kind, in.first().target, in.first().value))
		}
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for _, test := range [][2]string{
		{"Open Settings, type Ada into Name, choose Large, then click Save", "open(Settings|) enter(Name|Ada) choose(|Large) click(Save|)"},
		{"1. Click A\n2) Tap B\n- hit C.\n\nStep 4: press the D button", "click(A|) click(B|) click(C|) click(the D button|)"},
		{"1. Click A 2. Click B", "click(A|) click(B|)"},
		{"Please click A. Then, click B; finally click C.", "click(A|) click(B|) click(C|)"},
		{"First, click A and then please click B", "click(A|) click(B|)"},
		{"click 5. Lists", "click(5. Lists|)"},
		{"click Terms and conditions", "click(Terms and conditions|)"},

		{"type salt, pepper and oil into Notes and click Add", "enter(Notes|salt, pepper and oil) click(Add|)"},
		{"type Stop and read this into Title", "enter(Title|Stop and read this)"},
		{`type "a, then click B" into Notes`, `enter(Notes|"a, then click B")`},
		{"Type Dr. Who into Name", "enter(Name|Dr. Who)"},
		{"type Made in Italy into Origin", "enter(Origin|Made in Italy)"},
		{"enter Ada as the name and 36 as the age", "enter(the name|Ada) enter(the age|36)"},
		{"set Size to Large, Colour to Red and press Enter", "set(Size|Large) set(Colour|Red) press(|Enter)"},
		{"fill in Address with 1 High St, Leeds", "set(Address|1 High St, Leeds)"},
		{"In the Name field, type Ada", "enter(the Name field|Ada)"},
		{"In the row for Ada, click Edit", "click(Edit in the row for Ada|)"},
		{"change Size from Small to Large, mark Milk as done", "set(Size|Large) tick(Milk|)"},
		{"type hello and press Enter", "enter(|hello) press(|Enter)"},
		{"select Red and Blue from Colours", "choose(Colours|Red and Blue)"},

		{"tick A, uncheck B, turn C off, turn on D, toggle E", "tick(A|) untick(B|) untick(C|) tick(D|) toggle(E|)"},
		{"double-click A, right click on B, hover over C", "double-click(A|) right-click(B|) hover(C|)"},
		{"press Ctrl+A, press the Delete key, press Delete", "press(|Ctrl+A) press(|Delete) click(Delete|)"},
		{"drag and drop A onto B, drag C left", "drag(A|B) drag(C|left)"},
		{"scroll down, scroll to the top, scroll Terms to the bottom, scroll to Pricing", "scroll(|down) scroll(|top) scroll(Terms|bottom) scroll(Pricing|)"},
		{"upload cv.pdf to Resume, download the report, go back", "upload(Resume|cv.pdf) download(the report|) back(|)"},
		{"switch to the Help tab, close the Help tab", "switch tab(the Help tab|) close tab(the Help tab|)"},
		{"accept the dialog, dismiss the alert, answer the prompt with Ada, reject cookies", "accept(|) dismiss(|) accept(|Ada) clear banner(|)"},
		{"wait for Saved, wait until Loading disappears, wait 2 seconds", "wait(Saved|) wait(Loading|disappears) wait(|2)"},
		{`check that "Saved" is shown`, `expect("Saved"|)`},
		{"search for salt and pepper and open the first result", "search(|salt and pepper) open(the first result|)"},
		{"Log in, fill out the form from the facts and submit it", "sign in(|) fill form(|) submit(|)"},
		{"sign in as ada with password {pw}", "sign in(ada|{pw})"},
		{"sign in with username ada and password {pw}, then sign out", "sign in(ada|{pw}) command(sign out|)"},
		{"copy the order number as order, read the table. What is the total?", "read(the order number|order) read(the table|) read(the total?|)"},
		{"go to the page about returns", "seek(returns|)"},
		{"go to Orders", "visit(Orders|)"},

		{"type hi into Message but don't send it", "enter(Message|hi) ?don't send it"},
		{"click Edit, and do not click Save", "click(Edit|) ?do not click Save"},
		{"If there is a banner, click OK", "?If there is a banner click(OK|)"},
		{"Book the cheapest flight to Rome", "?Book the cheapest flight to Rome"},
		{"click Edit. Make it nicer", "click(Edit|) ?Make it nicer"},
		{"search for Bob and verify that the list is sorted", "search(|Bob) ?verify that the list is sorted"},
		{"set Name to Ada, the list should update", "set(Name|Ada) ?the list should update"},
		{`search for Bob and check that "Ada" is not shown`, `search(|Bob) expect gone("Ada"|)`},
		{"verify that the error is not shown", "?verify that the error is not shown"},
		{"open Alerts, verify Email is checked", "open(Alerts|) expect state(Email|checked)"},
		{`Search box should be empty. I should see "Ada"`, `expect state(Search box|empty) expect("Ada"|)`},
		{"wait until Saved is no longer visible", "wait(Saved|is no longer visible)"},
		{"type Review and verify totals into Title", "enter(Title|Review and verify totals)"},
		{"make sure the total is right", "?make sure the total is right"},
	} {
		if got := outline(test[0]); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestAQuotedValueSurvivesWhateverItSays(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("click Save and then, don't into in. if ; é 日本 type {x} 2."))
	rapid.Check(t, func(t *rapid.T) {
		value := `"` + strings.Join(rapid.SliceOfN(word, 1, 8).Draw(t, "words"), " ") + `"`
		if got, want := outline("type "+value+" into Notes, then click Go"), "enter(Notes|"+value+") click(Go|)"; got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestAnyTextCanBeParsed(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"click ", "type ", " into ", ", ", " and ", `"`, "'", "In ", "\n", "1. ", "\xff", "please "}))
	rapid.Check(t, func(t *rapid.T) {
		for _, in := range parse(strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")) {
			if in.kind != unknown {
				phrases(in.first().target)
			}
		}
	})
}

func TestKey(t *testing.T) {
	for said, want := range map[string]string{"return": "Enter", "ctrl + A": "Control+a", "Shift-Tab": "Shift+Tab", "down arrow": "ArrowDown", "page up": "PageUp", "f5": "F5", "É": "é"} {
		if got := key(said); got != want {
			t.Errorf("key(%q) = %q, want %q", said, got, want)
		}
	}
}
