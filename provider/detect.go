package provider

import (
	"cmp"
	"errors"
	"strings"

	"github.com/turnout/turnout/internal/jevenv"
	"github.com/turnout/turnout/provider/systemone"
	"github.com/turnout/turnout/writer"
)

// Detected returns c with what it leaves open settled as jev-browser would
// settle it: from the first key that is set, and from the JEV_* and DISCERN_*
// variables. Flags and Turnout's own variables come first. It fails if a
// variable's two names disagree.
func (c Config) Detected() (Config, error) {
	if c.Replay != "" {
		return c, nil // a replay is the same on every machine
	}
	given, jev := c, &jevenv.Env{Getenv: c.Getenv}
	ours := map[string]string{
		"CLOUDFLARE_API_TOKEN": jev.Get("CLOUDFLARE_API_TOKEN"),
		"CLOUDFLARE_BASE_URL":  jev.Get("CLOUDFLARE_BASE_URL"),
		"OPENROUTER_BASE_URL":  jev.Get("OPENROUTER_BASE_URL"),
	}
	if jev.On("VERCEL_ZERO_DATA_RETENTION") {
		ours[systemone.NoRetentionVariable] = "1"
	}
	c.Getenv = func(name string) string { return cmp.Or(ours[name], given.env(name)) }

	server, serverKey := jev.Get("API_BASE_URL"), jev.Get("API_KEY")
	c.Provider = cmp.Or(c.Provider, c.env("TURNOUT_PROVIDER"), jev.Get("PROVIDER"), "auto")
	switch strings.ToLower(c.Provider) {
	case "auto":
		c.Provider = c.firstWithKey(server, serverKey)
	case "typesafe":
		c.Provider = "jev"
	case "compatible":
		if c.Provider = server; server == "" {
			return c, errors.New("the compatible provider needs a server; set JEV_API_BASE_URL, and JEV_API_KEY if it takes a key")
		}
	}
	if c.Provider == server {
		ours[systemone.CompatibleKeyVariable] = serverKey
	}
	c.Model = cmp.Or(c.Model, hostModel(c.Provider, jev.Get("BROWSER_MODEL")))

	c.writerEnv = c.detectWriter(jev)
	if key, address := jev.Get("OPENAI_API_KEY"), jev.Get("OPENAI_BASE_URL"); key+address != "" {
		shared := c.Getenv // these two are for decisions, and never for typing
		c.Getenv = func(name string) string {
			return cmp.Or(map[string]string{"OPENAI_API_KEY": key, "OPENAI_BASE_URL": address}[name], shared(name))
		}
	}
	return c, jev.Err()
}

// firstWithKey never picks OpenAI, whose key may be there only for typing.
func (c Config) firstWithKey(server, serverKey string) string {
	switch {
	case c.env("JEVONLY_LOCAL") != "":
		return c.env("JEVONLY_LOCAL")
	case c.env("TYPESAFE_API_KEY") != "":
		return "jev"
	case c.env("OPENROUTER_API_KEY") != "":
		return "openrouter"
	case c.env("CLOUDFLARE_API_TOKEN") != "" && c.env("CLOUDFLARE_ACCOUNT_ID") != "":
		return "cloudflare"
	case c.env("AI_GATEWAY_API_KEY") != "":
		return "vercel"
	case server != "" && serverKey != "":
		return server
	}
	return "local"
}

// hostModel returns a provider's own name for a model of jev-browser's, or ""
// for the provider's default.
func hostModel(provider, model string) string {
	switch last := provider[strings.LastIndex(provider, ",")+1:]; {
	case model == "latest", model == "jev-latest", last == "local", last == "lexical":
		return ""
	case last == "cloudflare" && strings.HasPrefix(model, "clef"):
		return "@cf/cloudflare/" + model
	case (last == "cloudflare" || last == "vercel") && !strings.Contains(model, "/"):
		return "" // they serve one Jev, under an alias
	}
	return model
}

// detectWriter returns the environment as the text model should see it.
func (c Config) detectWriter(jev *jevenv.Env) func(string) string {
	theirs := map[string]string{
		writer.HostVariable:  jev.Get("BROWSER_TYPE_PROVIDER"),
		writer.URLVariable:   jev.Get("BROWSER_TYPE_BASE_URL"),
		writer.KeyVariable:   jev.Get("BROWSER_TYPE_API_KEY"),
		writer.ModelVariable: jev.Get("BROWSER_TYPE_MODEL"),
	}
	switch {
	case c.env(writer.HostVariable)+c.env(writer.URLVariable) != "":
		return c.Getenv // a key from one set of variables must not go to the other's host
	case theirs[writer.HostVariable]+theirs[writer.URLVariable] == "":
		if theirs[writer.HostVariable] = writer.Detect(c.Getenv); theirs[writer.HostVariable] == "" {
			return func(string) string { return "" }
		}
	}
	theirs[writer.ModelVariable] = cmp.Or(c.env(writer.ModelVariable), theirs[writer.ModelVariable])
	return func(name string) string {
		if value, translated := theirs[name]; translated {
			return value
		}
		return c.env(name)
	}
}
