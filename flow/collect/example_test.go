package collect_test

import (
	"fmt"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
)

func Example() {
	now := time.Date(2027, time.March, 10, 9, 0, 0, 0, time.UTC)
	reading := collect.Read("Not four, six guests. Tomorrow please", "For which day?", now, []collect.Want{
		{Field: collect.Field{Name: "guests", Type: "number"}, Known: 4.0},
		{Field: collect.Field{Name: "day", Type: "date"}, Asked: true},
	})
	fmt.Println(len(reading.Questions()), "questions for a model")
	fmt.Println(reading.Values(turnout.Response{}))
	// Output:
	// 0 questions for a model
	// map[day:2027-03-11 guests:6]
}
