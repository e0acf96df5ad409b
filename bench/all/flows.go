//go:build linux

package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
)

var startUp = feature{
	name: "start-up",
	cli:  func(t *trial) error { return t.turnout("--version").says("turnout version", 1) },
	http: func(t *trial) error { return cmp.Or(t.serve(), t.get("/healthz").says("ok", 1)) },
	mcp:  (*trial).connect,
	studio: func(t *trial) error {
		return t.visit("/flows", see("Flows"))
	},
}

var flowFeatures = []feature{startUp, {
	name: "flow check", usual: 30, units: "states", prepare: writeLargeFlow,
	library: withFlow(func(t *trial, f *flow.Flow) error {
		return cmp.Or(same("states", len(f.States()), t.size), same("diagnostics", len(f.Check()), 0))
	}),
	cli:  func(t *trial) error { return t.turnout("flow", "check", flowFile).has("states", t.size) },
	http: func(t *trial) error { return t.get("/api/flows/bot").says(`"examples"`, t.size) },
	mcp:  func(t *trial) error { return t.tool("flow_check", object{"flow": flowFile}).has("states", t.size) },
	studio: func(t *trial) error {
		return t.visit("/flows/bot/define", see("Flow settings"), see(fmt.Sprint(topic(t.size-1), "_", t.size-1)))
	},
}, {
	name: "flow chat", usual: 10, units: "messages", prepare: writeBot,
	peers: []peer{{"Python", "bench-chat", "a-whole-chat-command"}, {"under load", "bench-serve", "the-server"}},
	library: withModel(func(t *trial, f *flow.Flow, p *provider.Provider) (err error) {
		conv := f.Start()
		for i := 0; i < t.size && err == nil; i++ {
			conv, _, err = f.Send(t.ctx, flow.Models{Decider: p}, conv, message(i))
			err = cmp.Or(err, same("reply", conv.Reply(), answer(i)))
		}
		return err
	}),
	cli: func(t *trial) error {
		messages := each(t.size, func(i int) string { return "--message=" + message(i) })
		return t.turnout(append([]string{"flow", "chat", flowFile}, messages...)...).has("..#(moved==true)#|#", t.size)
	},
	http: converse("messages", func(i int) object { return object{"text": message(i)} }, answer),
	mcp: func(t *trial) error {
		return t.tool("flow_chat", object{"flow": flowFile, "messages": each(t.size, message)}).says("\nAbout your", t.size)
	},
}, {
	name: "flow step", usual: 10, units: "events", prepare: writeSwitch,
	peers: []peer{{"XState", "bench-statechart", "statecharts"}},
	library: withFlow(func(t *trial, f *flow.Flow) (err error) {
		conv := f.Start()
		for i := 0; i < t.size && err == nil; i++ {
			conv, _, err = f.Signal(t.ctx, flow.Models{}, conv, flow.Event{Name: "flip"})
			err = cmp.Or(err, same("reply", conv.Reply(), flipped(i)))
		}
		return err
	}),
	cli: func(t *trial) error {
		return t.turnout(append([]string{"flow", "step", flowFile}, slices.Repeat([]string{"flip"}, t.size)...)...).says("Lit.", t.size/2)
	},
	http: converse("events", func(int) object { return object{"name": "flip"} }, flipped),
	mcp: func(t *trial) error {
		return t.tool("flow_chat", object{"flow": flowFile, "messages": slices.Repeat([]string{"/event flip"}, t.size)}).says("Lit.", t.size/2)
	},
}, {
	name: "flow test", usual: 50, units: "cases", prepare: writeBotAndCases,
	peers: []peer{{"scikit-learn", "bench-learn", "learning-and-routing"}},
	library: withCases(func(t *trial, f *flow.Flow, p *provider.Provider, cases []suite.Case) error {
		report, err := suite.Run(t.ctx, f, flow.Models{Decider: p}, cases, suite.Options{})
		if err != nil {
			return err
		}
		return same("passed", report.Passed, t.size)
	}),
	cli: func(t *trial) error { return t.turnout("flow", "test", flowFile).has("passed", t.size) },
	http: func(t *trial) error {
		return t.await("/api/runs/", t.post("/api/flows/bot/runs", object{"kind": "test"})).has("passed", t.size)
	},
	mcp: func(t *trial) error { return t.tool("flow_test", object{"flow": flowFile}).has("passed", t.size) },
	studio: func(t *trial) error {
		return t.visit("/flows/bot/test", click("Run all"), see(fmt.Sprintf("%d of %[1]d passed", t.size)))
	},
}, {
	name: "flow tune", usual: 50, units: "cases", prepare: writeBotAndCases,
	library: withCases(func(t *trial, f *flow.Flow, p *provider.Provider, cases []suite.Case) error {
		tuning, err := suite.Tune(t.ctx, f, p, cases, suite.TuneOptions{})
		if err != nil {
			return err
		}
		return same("right moves", tuning.Rows[0].RightMoves, t.size)
	}),
	cli: func(t *trial) error {
		return t.turnout("flow", "tune", flowFile).has("thresholds.0.right_moves", t.size)
	},
	http: func(t *trial) error {
		return t.await("/api/runs/", t.post("/api/flows/bot/runs", object{"kind": "tune"})).has("tuning.thresholds.0.right_moves", t.size)
	},
}, {
	name: "flow import", usual: 1000, units: "messages",
	prepare: func(t *trial) error { return t.write("messages.csv", labelledMessages(t.size)) },
	library: func(t *trial) error {
		imported, err := convert.Import("messages.csv", convert.Options{})
		if err != nil {
			return err
		}
		text, err := imported[0].Flow.Encode(flowFile)
		return cmp.Or(err, t.write(flowFile, string(text)), same("examples", imported[0].Examples(), t.size))
	},
	cli: func(t *trial) error {
		return t.turnout("flow", "import", "messages.csv", "-o", flowFile).has("0.examples", t.size)
	},
	http: func(t *trial) error {
		upload := object{"filename": "messages.csv", "content_base64": []byte(t.read("messages.csv").text)}
		return t.post("/api/imports", upload).has("items.0.examples", t.size)
	},
}, {
	name: "flow export", usual: 30, units: "states to XState", prepare: writeLargeFlow,
	library: withFlow(func(t *trial, f *flow.Flow) error {
		exported, err := convert.XState(f.Definition())
		if err != nil {
			return err
		}
		return reply{text: exported.Files[0].Text}.has("states.@keys.#", t.size)
	}),
	cli: func(t *trial) error {
		return cmp.Or(t.turnout("flow", "export", flowFile, "--to", "xstate", "-o", "machine.json").err, t.read("machine.json").has("states.@keys.#", t.size))
	},
	http: func(t *trial) error {
		return t.get("/api/flows/bot/export?to=xstate").has("files.0.text.@fromstr.states.@keys.#", t.size)
	},
}}

// converse holds a conversation over HTTP, and checks each reply.
func converse(route string, body func(i int) object, want func(i int) string) way {
	return func(t *trial) error {
		conv := t.post("/api/flows/bot/conversations", object{})
		err := conv.err
		for i := 0; i < t.size && err == nil; i++ {
			err = t.post("/api/conversations/"+conv.get("id")+"/"+route, body(i)).has("reply", want(i))
		}
		return err
	}
}

func withFlow(do func(*trial, *flow.Flow) error) way {
	return func(t *trial) error {
		f, err := flow.Load(flowFile)
		if err != nil {
			return err
		}
		return do(t, f)
	}
}

func withProvider(do func(*trial, *provider.Provider) error) way {
	return func(t *trial) error {
		p, err := provider.Open(t.ctx, provider.Config{Provider: "local"})
		if err != nil {
			return err
		}
		defer p.Close()
		return do(t, p)
	}
}

func withModel(do func(*trial, *flow.Flow, *provider.Provider) error) way {
	return withFlow(func(t *trial, f *flow.Flow) error {
		return withProvider(func(t *trial, p *provider.Provider) error { return do(t, f, p) })(t)
	})
}

func withCases(do func(*trial, *flow.Flow, *provider.Provider, []suite.Case) error) way {
	return withModel(func(t *trial, f *flow.Flow, p *provider.Provider) error {
		cases, err := suite.Load(f, suite.Beside(flowFile), suite.Columns{})
		if err != nil {
			return err
		}
		return do(t, f, p, cases)
	})
}
