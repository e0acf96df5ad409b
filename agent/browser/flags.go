package browser

import (
	"os"
	"strings"
)

// bypassNothing takes back Chromium's rule that loopback and link-local addresses skip a proxy.
const bypassNothing = "<-loopback>"

var unwantedFeatures = []string{
	// Parts of the window that are web pages, each with a process that would start before ours.
	"InitialWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIReloadButton", "PreloadTopChromeWebUI",
	// Services that would tell others about the pages visited.
	"AutofillServerCommunication", "OptimizationHints", "Translate", "MediaRouter", "NetworkTimeServiceQuerying",
	// Requests that the page did not make, and input dropped while the last page is still painted.
	"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "Prerender2", "PaintHolding",
	// A new renderer-side frame for every page of one site, which costs a quarter of a small step.
	"RenderDocument",
	// A process kept ready for the latest context, and thrown away whenever another loads a page.
	"SpareRendererForSitePerProcess",
}

func flags(headed bool) []string {
	args := []string{
		"--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
		"--disable-features=" + strings.Join(unwantedFeatures, ","),
		// Nothing in the background.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions", "--disable-default-apps",
		"--disable-component-extensions-with-background-pages", "--disable-breakpad", "--disable-field-trial-config", "--disable-auto-reload",
		// No prompt that nobody would answer.
		"--password-store=basic", "--use-mock-keychain", "--disable-search-engine-choice-screen", "--disable-hang-monitor", "--deny-permission-prompts",
		// A tab runs at full speed, seen or not, and going back loads a page anew.
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		"--disable-ipc-flooding-protection", "--disable-back-forward-cache", "--disable-smooth-scrolling",
		// No way round the guard's proxy.
		"--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
	if !headed {
		args = append(args, "--headless", "--disable-gpu", "--mute-audio")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run as root with one
	}
	return args
}
