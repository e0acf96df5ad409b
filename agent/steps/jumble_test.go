package steps_test

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
)

// However a task's words are jumbled, the run ends with a verdict: never a panic, an error or a hang.
func TestAnyTaskEndsInOrder(t *testing.T) {
	verbs := strings.Split("click,open,go to,type,set,choose,tick,clear,upload,press,drag,scroll,scroll to,wait for,search for,search,"+
		"sign in as,read,delete,switch to,close,download,hover over,find the page about,fill in the form,submit,accept,use", ",")
	words := strings.Split(`Save,Name,Size,Large,Wrap,Help,the,it,my,to,into,in,for,with,from,and,then,>,"",first,last,0th,button,tab,result,{email},{password},5,é,?, ,`, ",")
	abstains := turnout.DeciderFunc(func(_ context.Context, req turnout.Request) (turnout.Response, error) {
		return turnout.Response{Answers: []turnout.Answer{{Question: req.Questions[0].ID, Abstained: "no opinion"}}}, nil
	})
	size := control("combobox", "Size", agent.Select)
	size.Choices = []string{"Small", "Large"}

	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(verbs).Draw(t, "verb") + " " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 6).Draw(t, "words"), " ")
		s := showing(button("Save"), button("", agent.Collapsed), field("Name"), size, control("checkbox", "Wrap", agent.Tick), link("Help", "help"))
		result, err := agent.Run(t.Context(), s, steps.New(), goal(text), agent.Options{Decider: abstains})
		if err != nil || !result.Success && result.Reason == "" {
			t.Fatalf("%q ended %s: %v", text, result.Status, err)
		}
	})
}
