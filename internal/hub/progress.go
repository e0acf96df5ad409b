package hub

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress announces slow work on w, which may be nil, and returns a bar that
// draws only on a terminal. A log gets the announcement alone.
func Progress(w io.Writer, news string, total int64, style ...progressbar.Option) *progressbar.ProgressBar {
	if w != nil {
		fmt.Fprintln(w, news)
	}
	file, ok := w.(*os.File)
	visible := ok && term.IsTerminal(int(file.Fd()))
	if !visible {
		w = io.Discard
	}
	return progressbar.NewOptions64(max(total, 1), append(style,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetVisibility(visible),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)
}
