package app

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/convert/typescript"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
)

// ExportPlaysCases reports whether a format holds a provider's answers to the flow's
// cases. The others need neither, so no mistake in them holds up a diagram.
func ExportPlaysCases(to string) bool { return to == "typescript" }

// Export returns a flow as typescript, xstate or mermaid. It uses the cases and
// the provider only if [ExportPlaysCases].
func Export(ctx context.Context, to string, f *flow.Flow, cases []suite.Case, p *provider.Provider) (convert.Exported, error) {
	switch to {
	case "typescript":
		models := flow.Models{Decider: p}
		if writer, err := p.Writer(); err == nil { // without one, the export says so in its notes
			models.Writer = writer
		}
		return typescript.Export(ctx, f, models, cases)
	case "xstate":
		return convert.XState(f.Definition())
	case "mermaid":
		return convert.Mermaid(f.Definition())
	}
	return convert.Exported{}, fmt.Errorf("there is no export to %q; choose typescript, xstate or mermaid", to)
}

// Export is [Export] for a served flow, with its cases and the provider in use.
func (s *Service) Export(ctx context.Context, flowName, to string) (convert.Exported, error) {
	loaded, err := s.Folder.Flow(flowName)
	if err != nil {
		return convert.Exported{}, err
	}
	var cases []suite.Case
	var p *provider.Provider
	if ExportPlaysCases(to) {
		if cases, err = s.Folder.Cases(flowName); err != nil {
			return convert.Exported{}, err
		}
		if p, err = s.Providers.Get(ctx, ""); err != nil {
			return convert.Exported{}, err
		}
	}
	exported, err := Export(ctx, to, loaded.Flow, cases, p)
	if _, byProvider := errors.AsType[*turnout.ProviderError](err); !byProvider && !errors.Is(err, turnout.ErrBadAnswer) {
		err = fault.Invalid(err)
	}
	exported.Notes = append([]string{}, exported.Notes...)
	return exported, err
}

// Zip returns an archive of an export's files.
func Zip(exported convert.Exported) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range exported.Files {
		// A fixed date makes the same export the same bytes.
		w, err := archive.CreateHeader(&zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(w, file.Text); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

// LoadForExport is [SuiteSpec.Load] for a flow that need not have cases.
func (s SuiteSpec) LoadForExport() (*Suite, error) {
	if _, err := os.Stat(suite.Beside(s.Path)); len(s.Files) > 0 || !errors.Is(err, fs.ErrNotExist) {
		return s.Load()
	}
	f, err := s.FlowSpec.Load()
	return &Suite{Flow: f}, err
}

// Written describes an export on disk.
type Written struct {
	Paths []string `json:"paths"`
	Notes []string `json:"notes,omitempty"`
}

// WriteExport saves an export at path: as an archive if that ends in .zip, in it
// if it is a folder or there are several files, and otherwise as it. If any file
// is in the way, it writes none.
func WriteExport(exported convert.Exported, path string, replace bool) (Written, error) {
	var files []pendingFile
	switch info, err := os.Stat(path); {
	case strings.EqualFold(filepath.Ext(path), ".zip"):
		data, err := Zip(exported)
		if err != nil {
			return Written{}, err
		}
		files = []pendingFile{{path, data}}
	case len(exported.Files) > 1 || err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]):
		for _, file := range exported.Files {
			files = append(files, pendingFile{filepath.Join(path, filepath.FromSlash(file.Path)), []byte(file.Text)})
		}
	default:
		files = []pendingFile{{path, []byte(exported.Files[0].Text)}}
	}
	written := Written{Notes: exported.Notes}
	for _, file := range files {
		written.Paths = append(written.Paths, file.path)
	}
	return written, writeAll(files, replace)
}
