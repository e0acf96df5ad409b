package server

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
)

// The decision API's limits. The first holds both before and after decompression.
const (
	maxDecisionBody = 32 << 20
	maxZstdWindow   = 8 << 20
)

// readDecision returns a request's body, decompressed.
func readDecision(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); strings.HasPrefix(kind, "multipart/") {
		return nil, misuse(http.StatusUnsupportedMediaType, "the embedded model reads no images; send JSON")
	}
	deadlines := http.NewResponseController(w)
	_ = deadlines.SetReadDeadline(time.Now().Add(bodyLimit)) // fails only if the caller has gone
	defer func() { _ = deadlines.SetReadDeadline(time.Time{}) }()

	var body []byte
	plain, err := decompress(http.MaxBytesReader(w, r.Body, maxDecisionBody), strings.Join(r.Header.Values("Content-Encoding"), ","))
	if err == nil {
		defer plain.Close()
		body, err = io.ReadAll(http.MaxBytesReader(w, plain, maxDecisionBody))
	}
	if _, ok := errors.AsType[*apiError](err); ok {
		return nil, err
	}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return nil, misuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB; send only the state that matters", maxDecisionBody>>20)
	case err != nil:
		return nil, misuse(http.StatusBadRequest, "the body cannot be read as its Content-Encoding says: %v", err)
	case !utf8.Valid(body) || bytes.HasPrefix(body, []byte("\ufeff")):
		return nil, misuse(http.StatusBadRequest, "the body must be UTF-8, without a byte-order mark")
	}
	return body, nil
}

func decompress(body io.ReadCloser, encoding string) (io.ReadCloser, error) {
	switch strings.ToLower(strings.TrimSpace(encoding)) {
	case "", "identity":
		return body, nil
	case "gzip", "x-gzip":
		return gzip.NewReader(body)
	case "zstd":
		decoder, err := zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, misuse(http.StatusUnsupportedMediaType, "Content-Encoding is %.40q; send one layer of gzip or zstd, or none", encoding)
}
