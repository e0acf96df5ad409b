package convert_test

import (
	"fmt"
	"log"

	"github.com/turnout/turnout/flow/convert"
)

func ExampleImport() {
	imported, err := convert.Import("testdata/orders.csv", convert.Options{})
	if err != nil {
		log.Fatal(err)
	}
	text, err := imported[0].Flow.Encode("orders.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s%s\n", text, imported[0].Notes[0])
	// Output:
	// version: 1
	// name: orders
	// initial: start
	// stay:
	//   examples:
	//     - What is the time?
	// states:
	//   start:
	//     reply: How can I help?
	//     to: [delivery, refund]
	//   delivery:
	//     examples:
	//       - Where is my parcel?
	//       - It never came
	//       - Is it late?
	//     final: true
	//   refund:
	//     examples:
	//       - I was charged twice
	//     final: true
	// The labels ["delivery" "Delivery"] are one state, "delivery".
}
