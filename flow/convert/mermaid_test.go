package convert_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
)

func ExampleMermaid() {
	f, err := flow.Parse("door.yaml", []byte(`
version: 1
states:
  door:
    states:
      open: {after: [{delay: 30s, target: closed}]}
      closed: {to: [open, gone]}
  gone: {final: true}
`))
	if err != nil {
		log.Fatal(err)
	}
	exported, err := convert.Mermaid(f.Definition())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(exported.Files[0].Text)
	// Output:
	// stateDiagram-v2
	//   state "door" as s1
	//   state s1 {
	//     state "open" as s2
	//     state "closed" as s3
	//     [*] --> s2
	//   }
	//   state "gone" as s4
	//   s4 --> [*]
	//   [*] --> s1
	//   s2 --> s3: after 30s
	//   s3 --> s2
	//   s3 --> s4
}

func TestNamesStayTextInADiagram(t *testing.T) {
	exported, err := convert.Mermaid(flow.Definition{States: []flow.State{{
		ID: "a", Label: "\"}\n<b>%%{x}; direction LR", On: []flow.Transition{{Event: []string{"x:y"}, If: "1 < 2"}},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`state "#34;#125; #60;b#62;#37;#37;#123;x#125;#59; direction#32;LR" as s1`,
		"s1 --> s1: on x#58;y #91;1 #60; 2#93;",
	} {
		if text := exported.Files[0].Text; !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}
