package lab_test

import (
	"strings"
	"testing"

	"github.com/turnout/turnout/reflex/lab"
)

func TestALogThatListsMoreThanAnyMissionIsRefused(t *testing.T) {
	list := func(value string, n int) string { return "[" + strings.Repeat(value+",", n) + value + "]" }
	for name, rounds := range map[string]string{
		"one long list":    list("{}", 40_000),
		"many short lists": list(`{"drones":`+list("0", 20)+"}", 30_000),
		"one long object":  `[{"picks":[{"probabilities":{` + strings.Repeat(`"":0,`, 40_000) + `"":0}}]}]`,
	} {
		_, err := lab.ParseLog("log.json", []byte(`{"version":1,"rounds":`+rounds+"}"))
		if err == nil || !strings.Contains(err.Error(), "log.json: this is not a mission log: it holds more values") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
