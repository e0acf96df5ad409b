package lab_test

import (
	"context"
	"fmt"

	"github.com/turnout/turnout/reflex/lab"
)

func ExampleFly() {
	outcome, err := lab.Fly(context.Background(), lab.Setup{Drones: 15}, 42, lab.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(outcome.Arrived, "of", outcome.Drones, "arrived")
	// Output: 15 of 15 arrived
}
