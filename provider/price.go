package provider

// A Price is the most that input to a provider can cost: that of a question
// which reaches each of its hosts.
type Price struct {
	// Hosts counts the hosted models that may be asked.
	Hosts int
	// Known reports that each has a list price, and USDPerToken is their sum.
	Known       bool
	USDPerToken float64
}

// Price returns what the provider's hosts list for their models.
func (p *Provider) Price() Price {
	price := Price{Hosts: len(p.remotes()), Known: true}
	for _, host := range p.remotes() {
		listed, ok := host.(interface{ ListPrice() (float64, bool) })
		if !ok {
			return Price{Hosts: price.Hosts}
		}
		usd, known := listed.ListPrice()
		price.USDPerToken, price.Known = price.USDPerToken+usd, price.Known && known
	}
	return price
}
