package textfile

import (
	"bufio"
	"bytes"
	"io"
)

// Lines returns a scanner of lines of up to limit bytes. A plain [bufio.Scanner]
// searches all of an unfinished line again after each read, so a long one that
// comes in small pieces takes it minutes.
func Lines(r io.Reader, limit int) *bufio.Scanner {
	lines, searched := bufio.NewScanner(r), 0
	lines.Buffer(nil, limit)
	lines.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}
