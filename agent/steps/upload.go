package steps

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/turnout/turnout/agent"
)

var someFile = whole(`(?:the |my |a )?(?:given )?(?:file|document|attachment|image|photo|picture)|it`)

var aChooser = anyOf(`upload|attach|browse|(?:choose|select|add) (?:a )?(?:file|photo|image)s?`)

// upload hands over the one of the task's files that the step names.
func (p *policy) upload(ctx context.Context, in instruction) (move, error) {
	r := in.first()
	c, err := p.placeForFile(ctx, r.target)
	if err != nil {
		return move{}, err
	}

	name, _ := unquote(strings.TrimPrefix(p.expand(r.value), "the file "))
	files := filter(p.now.Task.Files, func(path string) bool { return path == name || filepath.Base(path) == name })
	if len(files) == 0 {
		files = filter(p.now.Task.Files, func(path string) bool {
			return someFile.MatchString(name) || hasAll(words(filepath.Base(path)), words(name))
		})
	}
	if len(files) != 1 {
		return move{}, cannot("%s matches %d of the files given with the task, and must match one", quoted(name), len(files))
	}
	return finish(agent.Action{Verb: agent.Upload, Target: c, Value: files[0]}), nil
}

// placeForFile finds what text names or, with no text, the one thing that takes a file.
func (p *policy) placeForFile(ctx context.Context, text string) (agent.Control, error) {
	inputs := p.controls(can(agent.Upload))
	if text != "" {
		if c, err := p.match(inputs, anyhow, text); !isAbsent(err) {
			return c, err
		}
		return p.find(ctx, p.controls(can(agent.Upload, agent.Click)), text)
	}
	if len(inputs) == 0 { // a button that opens the file chooser
		inputs = p.controls(func(c agent.Control) bool { return c.Can(agent.Click) && aChooser.MatchString(title(c)) })
	}
	if len(inputs) == 0 {
		return agent.Control{}, &impasse{why: "nothing here takes a file", absent: "upload"}
	}
	return p.single("a place for a file", phrase{}, inputs)
}
