package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// compatFlags are those of jev-browser and JevOnly for which we have no use, or another name.
type compatFlags struct {
	goal, start, app string
	noScreenshot     bool
}

func (f *compatFlags) register(cmd *cobra.Command, b *browseRun) {
	flags := cmd.Flags()
	flags.StringVar(&f.goal, "goal", "", "JevOnly's way to give the `TASK`")
	flags.StringVar(&f.start, "start", "", "JevOnly's way to give the `URL`")
	flags.StringVar(&b.log, "out", "", "JevOnly's name for --log `FILE`")
	flags.BoolVar(&f.noScreenshot, "no-screenshot", false, "")
	flags.StringVar(&f.app, "app", "", "")
	flags.Bool("launch", false, "")
	flags.String("variant", "", "")
	flags.Bool("no-prefilter", false, "")
	for _, name := range []string{"no-screenshot", "app", "launch", "variant", "no-prefilter"} {
		flags.Lookup(name).Hidden = true
	}
}

// resolve returns the task and the address, however they were given.
func (f *compatFlags) resolve(cmd *cobra.Command, args []string, b *browseRun) (goal, address string, _ error) {
	if f.app != "" {
		return "", "", errors.New("--app is not supported: Turnout drives Chromium, not desktop apps")
	}
	if asksForVideo(cmd, b.decider.Record) {
		return "", "", errors.New("video is not recorded; here --record FILE.jsonl keeps the model's answers, and --log and --screenshot show what happened")
	}
	if f.noScreenshot {
		b.screenshot = ""
	}
	if f.goal != "" {
		args = slices.Insert(args, 0, f.goal)
	}
	if f.start != "" {
		args = append(args, f.start)
	}
	if err := arguments(2, 2)(cmd, args); err != nil {
		return "", "", err
	}
	return args[0], args[1], nil
}

// asksForVideo tells jev-browser's --record, a video or a folder for one, from ours.
func asksForVideo(cmd *cobra.Command, record string) bool {
	ext := strings.ToLower(filepath.Ext(record))
	info, err := os.Stat(record)
	return ext == ".webm" || ext == ".mp4" || err == nil && info.IsDir() || record != "" && ext == "" && cmd.Name() == "run"
}

// jevOnlyStorage returns the local storage that JevOnly's variable asks for, if it is set.
func jevOnlyStorage(address string) (*browser.SignIn, error) {
	setting := os.Getenv("JEVONLY_INIT_LOCALSTORAGE")
	if setting == "" {
		return nil, nil
	}
	if !gjson.Valid(setting) || !gjson.Parse(setting).IsObject() {
		return nil, errors.New("JEVONLY_INIT_LOCALSTORAGE must be a JSON object")
	}
	type item struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	type origin struct {
		Origin string `json:"origin"`
		Items  []item `json:"localStorage"`
	}
	start := origin{Origin: agent.Origin(address)}
	for name, value := range gjson.Parse(setting).ForEach {
		start.Items = append(start.Items, item{name.Str, value.String()})
	}
	file, err := os.CreateTemp("", "turnout-storage-") // a sign-in is only ever loaded from a file
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(writeJSON(file, map[string][]origin{"origins": {start}}), file.Close()); err != nil {
		return nil, err
	}
	return browser.LoadSignIn(file.Name())
}
