package steps

import (
	"strings"
)

// documentOf returns an address without the anchor of a passage.
func documentOf(address string) string {
	document, fragment, _ := strings.Cut(address, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") { // an application's route
		return address
	}
	return document
}

// pathOf returns an address without its query too. A link to "#" leads nowhere, and stays as it is.
func pathOf(url string) string {
	if strings.HasSuffix(url, "#") {
		return url
	}
	path, _, _ := strings.Cut(documentOf(url), "?")
	return path
}
