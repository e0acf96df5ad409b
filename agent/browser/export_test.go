package browser

import "github.com/turnout/turnout/internal/netguard"

// OnNetwork returns opts with a stand-in for the real network.
func OnNetwork(opts Options, network netguard.Network) Options {
	opts.network = &network
	return opts
}
