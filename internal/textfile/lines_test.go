package textfile_test

import (
	"bufio"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/turnout/turnout/internal/textfile"
)

func TestLinesComeWholeHoweverTheyAreRead(t *testing.T) {
	for text, want := range map[string]error{"one\r\n\nthree": nil, "one\n\nthree\n" + strings.Repeat("x", 20): bufio.ErrTooLong} {
		var got []string
		lines := textfile.Lines(iotest.OneByteReader(strings.NewReader(text)), 16)
		for lines.Scan() {
			got = append(got, lines.Text())
		}
		if !slices.Equal(got, []string{"one", "", "three"}) || !errors.Is(lines.Err(), want) {
			t.Errorf("%q: got %q, %v", text, got, lines.Err())
		}
	}
}
