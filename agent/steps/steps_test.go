package steps_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/provider/local"
)

// A site is an environment in memory. Every action works, unless its effect says otherwise.
type site struct {
	agent.View
	// effects are keyed by an action's description.
	effects map[string]func(*site) agent.Effect
	pages   map[string]agent.View
	visited []agent.View
	did     []string
}

func (s *site) Observe(context.Context) (agent.View, error) {
	view := s.View
	view.URL = cmp.Or(view.URL, "https://shop.test/")
	view.Controls = append(slices.Clone(view.Controls), agent.Control{Role: agent.RolePage, Verbs: []agent.Verb{agent.Scroll, agent.Back, agent.Wait, agent.Press}})
	for i, c := range view.Controls {
		view.Controls[i].ID = fmt.Sprint(c.Role, c.Name, c.Context, c.Section, c.URL)
	}
	return view, nil
}

func (s *site) Act(_ context.Context, a agent.Action) (agent.Effect, error) {
	if a.Verb != agent.Wait {
		s.did = append(s.did, strings.NewReplacer("“", "", "”", "").Replace(a.String()))
	}
	if effect := s.effects[a.String()]; effect != nil {
		return effect(s), nil
	}
	if page, ok := s.pages[a.Target.URL]; ok {
		page.URL = a.Target.URL
		s.visited, s.View = append(s.visited, s.View), page
	} else if last := len(s.visited) - 1; a.Verb == agent.Back && last >= 0 {
		s.View, s.visited = s.visited[last], s.visited[:last]
	}
	effect := agent.Effect{Changed: a.Verb != agent.Wait}
	if a.Verb == agent.Read {
		effect.Table = &agent.Table{Rows: [][]string{{a.Target.Name}}}
	}
	return effect, nil
}

func control(role, name string, verbs ...agent.Verb) agent.Control {
	return agent.Control{Role: role, Name: name, Verbs: verbs}
}

func button(name string, states ...agent.State) agent.Control {
	c := control("button", name, agent.Click)
	c.States = states
	return c
}

func field(name string) agent.Control {
	return control("textbox", name, agent.Type, agent.Click, agent.Press)
}

func link(name, path string) agent.Control {
	c := control("link", name, agent.Click)
	c.URL = "https://shop.test/" + path
	return c
}

func in(row string, c agent.Control) agent.Control {
	c.Context = row
	return c
}

func showing(controls ...agent.Control) *site { return &site{View: agent.View{Controls: controls}} }

// when makes an action change the site.
func (s *site) when(action string, change func(*site)) *site {
	if s.effects == nil {
		s.effects = map[string]func(*site) agent.Effect{}
	}
	s.effects[action] = func(s *site) agent.Effect {
		change(s)
		return agent.Effect{Changed: true}
	}
	return s
}

func shows(controls ...agent.Control) func(*site) {
	return func(s *site) { s.Controls, s.Dialog = controls, "" }
}

var model = sync.OnceValues(func() (*local.Decider, error) { return local.Open(context.Background(), local.Options{}) })

func run(t *testing.T, s *site, task agent.Task) agent.Result {
	t.Helper()
	decider, err := model()
	if err != nil {
		t.Fatal(err)
	}
	result, err := agent.Run(t.Context(), s, steps.New(), task, agent.Options{Decider: decider, Irreversible: agent.Allow, Patience: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (s *site) want(t *testing.T, task agent.Task, actions string) agent.Result {
	t.Helper()
	result := run(t, s, task)
	if got := strings.Join(s.did, "; "); got != actions || !result.Success {
		t.Errorf("%s\n did %s\nwant %s\n%s", task.Goal, got, actions, result.Reason)
	}
	return result
}

func (s *site) wantStuck(t *testing.T, task agent.Task, reason, actions string) agent.Result {
	t.Helper()
	result := run(t, s, task)
	if got := strings.Join(s.did, "; "); result.Status != agent.Stuck || !strings.Contains(result.Reason, reason) || got != actions {
		t.Errorf("%s\nended %s: %s\nafter %q, want stuck with %q after %q", task.Goal, result.Status, result.Reason, got, reason, actions)
	}
	return result
}

func goal(text string) agent.Task {
	return agent.Task{
		Goal: text, Files: []string{"/files/cv.pdf"},
		Facts:   []agent.Fact{{Name: "email", Value: "ada@example.com"}, {Name: "size", Value: "Large"}},
		Secrets: []agent.Secret{{Name: "password", Value: "hunter2hunter2"}},
	}
}

func workshop() *site {
	size := control("combobox", "Size", agent.Select)
	size.Choices = []string{"Small", "Large", "Extra large"}
	password := field("Password")
	password.Type = "password"
	s := showing(
		link("Settings", "settings"), link("Settings", "settings"), link("Log out", "out"), link("Issues 3", "issues"), link("Order 7", "7"),
		link("Careers", "work"),
		field("Name"), field("E-mail address"), field("Origin"), field("Shipping address"), password, size,
		control("checkbox", "Gift wrap", agent.Tick), control("checkbox", "Insured", agent.Tick),
		in("Post", control("radio", "Yes", agent.Tick)), in("Calls", control("radio", "Yes", agent.Tick)),
		button("Save"), button("Save and close"), button("Don't publish"), button("Add to basket"), button("Enable backups"),
		in("Ada | Admin", button("Edit")), in("Ada Smith | Guest", button("Edit")), in("Bob | Guest", button("Edit")),
		in("Bob | Guest", button("Promote")),
		control("button", "Resume", agent.Upload), control("table", "Members", agent.Read),
		control("listitem", "Card", agent.Drag), control("region", "Done", agent.Scroll),
		control(agent.RoleWindow, "Help centre", agent.Switch, agent.Close),
		agent.Control{Role: "button", Name: "Launch", States: []agent.State{agent.Disabled}}, button("Launch notes"),
	)
	s.Text = "Order number: B-77\nTotal $12.50\nItem | Price\nKettle | $9\nCup | $3.50\nSee https://shop.test/faq"
	return s
}

func TestFollowsSteps(t *testing.T) {
	for _, test := range [][2]string{
		{"Open Settings, type Ada into Name, choose Large, then click Save", "click link Settings; type Ada into textbox Name; select Large in combobox Size; click button Save"},
		{"click Save and close", "click button Save and close"},
		{"click the issues tab", "click link Issues 3"},
		{"sign out", "click link Log out"},
		{"add to cart", "click button Add to basket"},
		{"click the jobs link", "click link Careers"},
		{"click Edit in the row for Bob", "click button Edit in Bob | Guest"},
		{"click Edit next to Ada", "click button Edit in Ada | Admin"},
		{"click the second Edit button", "click button Edit in Ada Smith | Guest"},
		{"click Edit in the last row", "click button Edit in Bob | Guest"},
		{"type Made in Italy in Origin", "type Made in Italy into textbox Origin"},
		{"type my email into the email field", "type ada@example.com into textbox E-mail address"},
		{"enter {password} as the password", "type the secret password into textbox Password"},
		{`type "email" into Name`, "type email into textbox Name"},
		{"click Name, type Ada and press Enter", "click textbox Name; type Ada into textbox Name; press Enter in the page"},
		{`enter my email, then enter the name "Ada"`, "type ada@example.com into textbox E-mail address; type Ada into textbox Name"},
		{"reload the page", "go to https://shop.test/"},
		{"clear Name", "type into textbox Name"},
		{"set Size to extra large and Gift wrap to on", "select Extra large in combobox Size; check checkbox Gift wrap"},
		{"choose Yes for Calls", "check radio Yes in Calls"},
		{"set Post to Yes", "check radio Yes in Post"},
		{"tick Gift wrap and Insured", "check checkbox Gift wrap; check checkbox Insured"},
		{"untick Insured", ""},
		{"enable backups", "click button Enable backups"},
		{"fill in the form", "type the secret password into textbox Password; type ada@example.com into textbox E-mail address; select Large in combobox Size"},
		{"upload cv.pdf", "upload cv.pdf into button Resume"},
		{"drag Card to Done", "drag listitem Card onto region Done"},
		{"double-click Card, right-click Card, hover over Save", "double-click listitem Card; right-click listitem Card; hover button Save"},
		{"scroll down, scroll Done to the end, go back", "scroll the page down; scroll region Done bottom; go back"},
		{"switch to the help tab, close the other tab", "switch to window Help centre; close window Help centre"},
		{"go to https://shop.test/faq", "go to https://shop.test/faq"},
		{"find and click Save, then locate and tick Insured when done", "click button Save; check checkbox Insured"},
		{"find Careers and click on it", "click link Careers"},
		{"use the Name field to enter Ada", "type Ada into textbox Name"},
		{"type the word hello into Name", "type hello into textbox Name"},
		{"enter the value of Total into Name", "type $12.50 into textbox Name"},
		{"copy the order number and paste it into Name", "type B-77 into textbox Name"},
	} {
		workshop().want(t, goal(test[0]), test[1])
	}
}

func TestReads(t *testing.T) {
	for question, want := range map[string]string{
		"What is the total?": "$12.50", "read the price of Cup": "$3.50", "note the order number": "B-77", "read the table": "Members\n",
	} {
		if result := run(t, workshop(), goal(question)); result.Answer != want || !result.Success {
			t.Errorf("%s: got %q, want %q. %s", question, result.Answer, want, result.Reason)
		}
	}
}

func TestNeverGuesses(t *testing.T) {
	for _, test := range [][2]string{
		{"click Edit", "matches 3 things"},
		{"click Edit in the row for Carol", "nothing here matches"},
		{"click the fourth Edit button", "too few"},
		{"click Order 8", "nothing here matches"},
		{"click Log in", "nothing here matches"},
		{"click Publish", "nothing here matches"},
		{"click Disable backups", "nothing here matches"},
		{"click Launch", "is disabled"},
		{"type 1 High St into Billing address", "nothing here matches"},
		{"choose Medium from Size", "nothing here matches"},
		{"click Save if the name is right", "hosted provider"},
		{"click Save, but don't publish", "nothing was done, because step 2"},
		{"Find me a cheap kettle and buy it", "hosted provider"},
		{"set Name to Ada unless it is filled", "condition"},
		{"type my nickname into Name", "no fact or secret"},
		{"type {nickname} into Name", "no fact"},
		{"type Ada", "which field"},
		{"type the text below into Name", "no fact or secret"},
		{"type the number that you see into Name", "no fact or secret"},
		{"type the value of Weight into Name", "nothing here matches"},
		{"type ada in capitals into Name", "as it is given"},
		{"click Tools>Save", "nothing here matches"},
		{"how many order numbers are overdue?", "nothing here matches"},
		{"upload taxes.pdf", "matches 0 of the files"},
		{"What is the delivery date?", "nothing here matches"},
		{`verify that "Saved" is shown`, "does not show"},
	} {
		workshop().wantStuck(t, goal(test[0]), test[1], "")
	}
}

func TestTellsLinksApartBySpellingAndAnchor(t *testing.T) {
	index := func() *site {
		return showing(link("Map (class)", "a"), link("map() (function)", "b"), in("see also", link("Range", "c#note-2")), link("Range", "d#Range"))
	}
	index().want(t, goal("click map()"), "click link map() (function)")
	index().want(t, goal("click Range"), "click link Range")
}

func TestKeepsToTheRow(t *testing.T) {
	showing(in("Kettle $9", button("Add to basket")), in("Cup $3", button("Add to basket"))).
		want(t, goal("add the cup to my cart"), "click button Add to basket in Cup $3")
	workshop().wantStuck(t, goal("click Promote next to Ada"), "nothing here matches", "hover button Edit in Ada | Admin")
}

func TestUsesTheMenuOfARow(t *testing.T) {
	table := func() *site {
		rows := []agent.Control{in("Ada", button("More actions")), in("Bob", button("More actions"))}
		return showing(rows...).when("click button “More actions” in “Bob”", shows(append(rows, control("menuitem", "Copy", agent.Click))...))
	}
	const actions = "click button More actions in Bob; click menuitem Copy in Bob"
	table().want(t, goal("click Copy in the row for Bob"), actions)
	table().want(t, goal("open the menu for Bob and click Copy"), actions)
	table().wantStuck(t, goal("open the menu for Bob and click Copy next to Ada"), "nothing here matches", "click button More actions in Bob; click button More actions in Ada")
}

func TestDropsNoWords(t *testing.T) {
	const group = "Pick all the colours you like: Red, Blue"
	colours := func() *site {
		return showing(in(group, control("checkbox", "Red", agent.Tick)), in(group, control("checkbox", "Blue", agent.Tick)))
	}
	colours().wantStuck(t, goal("tick all the red colours"), "takes planning", "")
	if s := colours(); !run(t, s, goal("tick Red, Blue")).Success || len(s.did) != 2 {
		t.Errorf("did %q", s.did)
	}

	file, export := button("File"), control("menuitem", "Export", agent.Click)
	showing(file).when("hover button “File”", shows(file, export)).want(t, goal("choose File>Export"), "hover button File; click menuitem Export")
	showing(file).when("click button “File”", shows(file, export)).want(t, goal("open File > Export"), "hover button File; click button File; click menuitem Export")
}

func TestCountsOnlyTheSortNamed(t *testing.T) {
	form := func() *site {
		return showing(button("Menu", agent.Collapsed), field("Repeat this in the second field"), field("B"), control("checkbox", "C", agent.Tick), field("D"))
	}
	form().want(t, goal("click the second field"), "click textbox B")
	form().want(t, goal("click the 3rd text box"), "click textbox D")
	showing(control("tab", "Reviews", agent.Click), link("Reviews", "#reviews")).want(t, goal("click Reviews"), "click link Reviews")
}

func TestSetsASlider(t *testing.T) {
	volume := control("slider", "Volume", agent.Type)
	volume.Type = "range"
	for _, text := range []string{"select 7 with the slider", "set 7 using the Volume slider", "set Volume to 7 with the slider", "choose 7 for Volume", "move the slider to 7"} {
		showing(field("Name"), volume).want(t, goal(text), "type 7 into slider Volume")
	}
}

func TestSearchesOnlyInASearchBox(t *testing.T) {
	from, to := field("From"), field("To")
	from.Submit, to.Submit = "Search", "Search"
	showing(from, to, button("Search")).wantStuck(t, goal("search for Rome"), "no search field", "")
	showing(field("Comment")).wantStuck(t, goal("search for Rome"), "no search field", "")
	showing(field("Search")).wantStuck(t, goal("search invoices for Rome"), "nothing here matches", "")
	showing(field("City"), button("Go")).want(t, goal("search for Rome"), "type Rome into textbox City; press Enter in textbox City")
}

func TestNamesTheStepAndTheNearestCandidates(t *testing.T) {
	result := workshop().wantStuck(t, goal("click Save, then click Order 9"), "step 2 of 2, “click Order 9”", "click button Save")
	if len(result.Candidates) == 0 || result.Candidates[0] != "link “Order 7”" {
		t.Errorf("candidates: %q", result.Candidates)
	}
}

func TestSuccessNeedsEveryStepToWork(t *testing.T) {
	refusing := func() *site {
		return workshop().when("click button “Save”", func(s *site) { s.Errors, s.Text = []string{"Name is required"}, "Name is required" })
	}
	refusing().wantStuck(t, goal("click Save, open Settings"), "Name is required", "click button Save")
	refusing().want(t, agent.Task{Goal: "click Save", Checks: []agent.Check{agent.TextContains("is required")}}, "click button Save")
	refusing().wantStuck(t, agent.Task{Goal: "click Save", Checks: []agent.Check{agent.URLContains("shop")}}, "Name is required", "click button Save")

	dead := workshop()
	dead.effects = map[string]func(*site) agent.Effect{"click button “Save”": func(*site) agent.Effect { return agent.Effect{} }}
	dead.wantStuck(t, goal("click Save, open Settings"), "nothing changed", "click button Save")

	workshop().wantStuck(t, agent.Task{Goal: "click Save", Checks: []agent.Check{agent.TextContains("Saved")}}, "expected the text", "click button Save")
	showing(button("Create account")).when("click button “Create account”", shows(field("Name"))).
		wantStuck(t, goal("create an account"), "asks for more", "click button Create account")
	showing(link("Report", "r")).wantStuck(t, goal("download the report"), "no file", "click link Report")
}

func TestUncoversATarget(t *testing.T) {
	showing(button("Account", agent.Collapsed)).when("click button “Account”", shows(link("Billing", "b"))).
		want(t, goal("open Billing"), "click button Account; click link Billing")
	showing(link("Ada", "a")).when("hover link “Ada”", shows(in("Ada", button("Edit")))).
		want(t, goal("click Edit next to Ada"), "hover link Ada; click button Edit in Ada")
	showing().when("wait", shows(button("Start"))).want(t, goal("click Start"), "click button Start")
	showing(button("Fruit", agent.Collapsed)).when("click button “Fruit”", shows(control("option", "Pear", agent.Click))).
		want(t, goal("choose Pear from Fruit"), "click button Fruit; click option Pear")

	city := control("combobox", "City", agent.Type)
	showing(city).when("type “Leeds” into combobox “City”", shows(city, control("option", "Leeds, UK", agent.Click))).
		want(t, goal("type Leeds into City"), "type Leeds into combobox City; click option Leeds, UK")

	banner := showing(button("Accept all", agent.InDialog), button("Reject all", agent.InDialog)).when("click button “Reject all”", shows(button("Start")))
	banner.Dialog = "We use cookies"
	banner.want(t, goal("click Start"), "click button Reject all; click button Start")
}

func TestAnswersDialogs(t *testing.T) {
	dialog := control(agent.RoleDialog, "Name?", agent.Accept, agent.Dismiss)
	showing(dialog).want(t, goal("answer the prompt with Ada"), "accept dialog Name?")
	showing(dialog).want(t, goal("click Cancel"), "dismiss dialog Name?")
	showing(button("OK"), in("Sure?", button("OK", agent.InDialog))).want(t, goal("accept the dialog"), "click button OK in Sure?")
}

func TestSearchesAndSignsIn(t *testing.T) {
	showing(field("Search"), link("Home", "")).
		when("press “Enter” in textbox “Search”", shows(link("Home", ""), link("Red kettle", "1"), link("Blue kettle", "2"))).
		want(t, goal("search for kettle and open the second result"), "type kettle into textbox Search; press Enter in textbox Search; click link Blue kettle")

	password := field("Password")
	password.Type = "password"
	door := func() *site {
		return showing(link("Log in", "in")).when("click link “Log in”", shows(field("Email"), password))
	}
	const actions = "click link Log in; type ada@example.com into textbox Email; type the secret password into textbox Password; press Enter in textbox Password"
	door().when("press “Enter” in textbox “Password”", shows()).want(t, goal("sign in"), actions)
	door().wantStuck(t, goal("sign in"), "still asks for a password", actions)
}

func TestSeeksAPage(t *testing.T) {
	shop := func() *site {
		s := showing(link("Kettle recall", "recall"), link("Help", "help"))
		s.Title = "Home | Shop"
		s.pages = map[string]agent.View{
			"https://shop.test/recall":  {Title: "Product recall | Shop"},
			"https://shop.test/help":    {Title: "Help | Shop", Controls: []agent.Control{link("Descaling a kettle", "descale")}},
			"https://shop.test/descale": {Title: "Descaling your kettle | Shop"},
		}
		return s
	}
	shop().want(t, goal("go to the page about kettle descaling"), "click link Kettle recall; go back; click link Help; click link Descaling a kettle")
	if result := run(t, shop(), goal("go to the page about descaling an iron")); result.Success {
		t.Errorf("took %q for it", result.View.Title)
	}
}

func TestAsksNothingWhereWordsSettleIt(t *testing.T) {
	s := showing()
	for i := range 17_000 {
		s.Controls = append(s.Controls, field(fmt.Sprint("Entry ", i)))
	}
	if result := s.want(t, goal("type x into Entry 16999"), "type x into textbox Entry 16999"); result.Usage.Calls != 0 {
		t.Errorf("made %d requests", result.Usage.Calls)
	}
}

func TestTickingEveryBoxNeedsOne(t *testing.T) {
	showing(button("Save", agent.Disabled), control("radio", "Large", agent.Tick)).wantStuck(t, goal("tick all checkboxes"), "all checkboxes", "")
}

func TestAFigureIsShownOnlyWithItsSigns(t *testing.T) {
	receipt := func() *site { return &site{View: agent.View{Text: "5 items\nBalance: € 20.50\nDiscount: 10%"}} }
	for _, text := range []string{"Balance €20.50", "balance 20.50", "10%", "5 items"} {
		receipt().want(t, goal(`check that "`+text+`" is shown`), "")
	}
	for _, text := range []string{"$5", "Balance: $20.50", "Balance: -20.50", "5%"} {
		receipt().wantStuck(t, goal(`check that "`+text+`" is shown`), "does not show", "")
	}
}

func TestSpacesNameNoTarget(t *testing.T) {
	showing(button("Done")).wantStuck(t, goal("drag   to Done"), "not a plain step", "")
}

func TestAFaultOfTheModelIsNoImpasse(t *testing.T) {
	down := errors.New("the provider is down")
	broken := turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) { return turnout.Response{}, down })
	_, err := agent.Run(t.Context(), showing(link("Explore", "explore")), steps.New(), goal("search for kettles"), agent.Options{Decider: broken})
	if !errors.Is(err, down) {
		t.Errorf("got %v", err)
	}
}

func TestFindsADrawnDropdownByTheLabelBeforeIt(t *testing.T) {
	drawn := func(name string) agent.Control { return control(agent.RoleClickable, name, agent.Click) }
	for _, text := range []string{"Region\nEurope\nPlan\nSelect one", "Region: Europe\nPlan: Select one"} {
		s := showing(drawn("Europe"), drawn("Select one")).when("click clickable “Select one”", shows(drawn("Free"), drawn("Pro")))
		s.Text = text
		s.want(t, goal("select Pro from the Plan dropdown"), "click clickable Select one; click clickable Pro")
	}
}

func TestABareVerbSavesTheChanges(t *testing.T) {
	showing(button("Save changes"), button("Save as draft")).want(t, goal("save"), "click button Save changes")
}
