package steps_test

import (
	"testing"

	"github.com/turnout/turnout/agent"
)

func TestChecks(t *testing.T) {
	for _, check := range []string{
		"check that Gift wrap is unchecked", "verify the Insured checkbox is not checked", "Launch should be disabled",
		"make sure the Save button is enabled", "ensure Name is empty", `verify that "Refunded" is not shown`,
		"check that the total is $12.50", `check that Cup's price is "$3.50"`, "I should see Kettle",
		"check Gift wrap is off", "confirm Launch is disabled", "check the page shows Kettle",
	} {
		workshop().want(t, goal(check), "")
	}
	for check, why := range map[string]string{
		"verify Gift wrap is checked":          "is not checked",
		"check Gift wrap is on":                "is not on",
		"search for tea, Kettle is not shown":  "not a check that code can make",
		"type nothing into Name":               "clear",
		"verify Gift wrap is enabled":          "checked or unchecked",
		"verify Launch is not disabled":        "is disabled",
		"verify backups is enabled":            "nothing here matches",
		"verify Edit is enabled":               "matches 3 things",
		`I should not see "Kettle"`:            "still there",
		"check that the total is $12":          "is “$12.50”",
		"check that the price of Cup is $9":    "is “$3.50”",
		"click Save and verify the list grows": "not a check that code can make",
	} {
		workshop().wantStuck(t, goal(check), why, "")
	}
}

func TestWordsThatAreNotUnderstoodClickNothing(t *testing.T) {
	alerts := func() *site {
		return showing(button("Alerts"), control("switch", "Email notifications", agent.Tick), field("Display name"))
	}
	alerts().wantStuck(t, goal("click Alerts, observe Email notifications"), "nothing here matches", "click button Alerts")
	alerts().wantStuck(t, goal("click Alerts, Email notifications is on"), "is not on", "click button Alerts")
	alerts().wantStuck(t, goal("check Email notifications is active"), "nothing here matches", "")
	alerts().wantStuck(t, goal("type Mia into Display name and admire it"), "nothing here matches", "")
}

func TestABoxMayBeNamedLikeACheck(t *testing.T) {
	showing(control("checkbox", "Product is visible", agent.Tick)).want(t, goal("check Product is visible"), "check checkbox Product is visible")
}

func TestAPageThatIsLoading(t *testing.T) {
	loading := func(waits int) *site {
		s := showing()
		s.Loading = "a busy indicator"
		return s.when("wait", func(s *site) {
			s.Text += "."
			if waits--; waits == 0 {
				s.Loading, s.Text, s.Controls = "", "Kettle", []agent.Control{button("Buy")}
			}
		})
	}
	loading(6).want(t, goal("click Buy"), "click button Buy")
	loading(2).wantStuck(t, goal(`check that "Kettle" is not shown`), "still there", "")
	loading(-1).wantStuck(t, goal(`check that "Kettle" is not shown`), "still loading", "")
	for _, step := range []string{"wait for the spinner to disappear", "wait for the page to load"} {
		if result := loading(3).want(t, goal(step), ""); result.View.Loading != "" {
			t.Errorf("%s: it did not wait", step)
		}
	}
}
