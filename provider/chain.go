package provider

import (
	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/replay"
)

// A link is one decider of the chain. In a replay it has only its source.
type link struct {
	source  replay.Source
	decider turnout.Decider
}

func (l link) isEmbedded() bool { return turnout.IsEmbedded(l.source.Provider) }

// WithRetry returns a Decider that asks the same models, and shares their
// recording, but holds the hosted ones to another policy.
func (p *Provider) WithRetry(policy turnout.RetryPolicy) turnout.Decider {
	return p.chain(p.links, policy)
}

// LocalFirst returns the two stages of a list such as local,jev: the embedded
// model, and those that it hands over to. For any other list they are nil.
func (p *Provider) LocalFirst() (embedded, hosted turnout.Decider) {
	if len(p.links) < 2 || !p.links[0].isEmbedded() || p.links[1].isEmbedded() {
		return nil, nil
	}
	return p.chain(p.links[:1], p.policy), p.chain(p.links[1:], p.policy)
}

// HandOver returns the hand-over point, or nil if each question's threshold serves as that.
func (p *Provider) HandOver() *float64 { return p.handOver }

// chain returns a Decider that asks each link what those before it were unsure of.
func (p *Provider) chain(links []link, policy turnout.RetryPolicy) turnout.Decider {
	var chain turnout.Decider
	for _, link := range links {
		d := link.decider
		if _, hosted := d.(remote); hosted {
			d = retrying(d, policy, p.meter, link.source.Provider)
		}
		// Each is recorded by itself, since which of them gets a question
		// depends on the threshold, and a recording must not.
		if p.recording != nil {
			d = p.recording.Decider(link.source, d)
		}
		switch {
		case chain == nil:
			chain = d
		case p.handOver == nil:
			chain = turnout.Escalate(chain, d)
		default:
			chain = turnout.EscalateBelow(*p.handOver, chain, d)
		}
	}
	return chain
}
