package cli

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/agent"
)

func TestOnlyYesApproves(t *testing.T) {
	for answer, want := range map[string]bool{"y\n": true, "Yes\r\n": true, "n\n": false, "\n": false, "yesterday\n": false, "": false} {
		p := person{in: bufio.NewReader(strings.NewReader(answer)), out: page{io.Discard}, patience: time.Minute}
		if got, err := p.approve(t.Context(), agent.Risk{}); got != want || err != nil {
			t.Errorf("%q gave %v, %v", answer, got, err)
		}
	}
}

func TestSilenceRefusesAndALateYesApprovesNothing(t *testing.T) {
	in, keyboard := io.Pipe()
	defer keyboard.Close()
	p := person{in: bufio.NewReader(in), out: page{io.Discard}, patience: time.Millisecond}
	if got, _ := p.approve(t.Context(), agent.Risk{}); got {
		t.Error("silence approved")
	}
	p.patience = time.Minute
	if _, err := io.WriteString(keyboard, "y\ny\n"); err != nil {
		t.Fatal(err)
	}
	if got, _ := p.approve(t.Context(), agent.Risk{}); got {
		t.Error("the answer to one question approved the next")
	}
}
