package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// executable returns the browser that is named or, if none is, the first that is installed.
func executable(named string) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("the browser %s cannot be run: %w; set TURNOUT_CHROME to Chromium's or Chrome's executable", named, err)
		}
		return path, nil
	}
	places, install := usualPlaces()
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("found neither Chromium nor Chrome; install one with `%s`, or set TURNOUT_CHROME to its executable", install)
}

// usualPlaces returns where this system keeps browsers, and the command that installs one.
func usualPlaces() (places []string, install string) {
	places = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			for _, root := range []string{"/", os.Getenv("HOME")} {
				places = append(places, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
		return places, "brew install --cask google-chrome"
	case "windows":
		for _, app := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, root := range []string{"LocalAppData", "ProgramFiles", "ProgramFiles(x86)"} {
				places = append(places, filepath.Join(os.Getenv(root), app))
			}
		}
		return places, "winget install Google.Chrome"
	}
	return append(places, "/usr/bin/chromium", "/opt/google/chrome/chrome", "/snap/bin/chromium"), "sudo apt install chromium"
}
