package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxGoalBytes is several pages of steps.
const maxGoalBytes = 16 << 10

// A Task is what to do, and all that may be typed while doing it.
type Task struct {
	// Goal may refer to a fact or a secret as {name}. A password that is spelled
	// out in it is made a secret, where that can be recognised.
	Goal  string
	Facts []Fact
	// Secrets are typed by code. A model sees only their names.
	Secrets []Secret
	// Spare names the facts and secrets that the task may have no use for, so
	// that a form need not have a field for them.
	Spare []string
	// Files are the only paths that may be uploaded.
	Files []string
	// Checks must all hold for the run to succeed.
	Checks []Check
}

// A Fact is a value that the task may need. One whose name says that it is a
// password, a token, a card number or the like is treated as a [Secret].
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Secret is a value that appears in no request, event or result.
type Secret struct {
	Name  string `json:"name"`
	Value string `json:"-"`
	// Origin is the only place where it may be typed, such as https://shop.example.
	// By default it is the origin at which the run starts.
	Origin string `json:"origin,omitempty"`
}

func (t Task) validate() error {
	if strings.TrimSpace(t.Goal) == "" && len(t.Facts)+len(t.Secrets) == 0 {
		return errors.New("the task is empty; say what to do")
	}
	if len(t.Goal) > maxGoalBytes {
		return fmt.Errorf("the task is longer than %d KB; split it", maxGoalBytes>>10)
	}
	var names []string
	for _, fact := range t.Facts {
		names = append(names, fact.Name)
	}
	for _, secret := range t.Secrets {
		if secret.Value == "" {
			return fmt.Errorf("the secret %q is empty", secret.Name)
		}
		names = append(names, secret.Name)
	}
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			return fmt.Errorf("each fact and secret needs a name of its own, unlike %q", name)
		}
	}
	return nil
}
