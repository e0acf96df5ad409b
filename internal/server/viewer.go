package server

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

const (
	jpegType, logType = "image/jpeg", "application/jsonl"
	// maxLogUpload is thousands of steps with their pictures.
	maxLogUpload = 256 << 20
)

type entryQuery struct {
	ID    string `path:"id"`
	After int    `query:"after" minimum:"0" doc:"The seq of the last entry that the caller has."`
}

type framePath struct {
	ID    string `path:"id"`
	Frame int    `path:"frame" minimum:"1"`
}

type approval struct {
	ID   string `path:"id"`
	Seq  int    `path:"seq" doc:"That of the entry that asks."`
	Body struct {
		Allow bool `json:"allow"`
	}
}

type caseOrder struct {
	ID   string `path:"id"`
	Body app.NewCase
}

type logUpload struct {
	exchange
	Name string `query:"name" doc:"What to call the run, if the log has no task."`
}

type picture struct {
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	Body         []byte
}

// giving documents a route that answers with something other than JSON.
func giving(mediaType, description string) func(*huma.Operation) {
	return func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {Description: description, Content: map[string]*huma.MediaType{mediaType: {}}}}
	}
}

func (s *Server) viewerRoutes() {
	viewer, db := s.app.Viewer, s.app.DB
	handle(s, operating, "POST /api/browser/runs", "Start a browser run", func(ctx context.Context, in *struct{ Body store.BrowserSpec }) (*reply[store.BrowserRun], error) {
		if u, err := url.Parse(in.Body.URL); err == nil && same(u.Query().Get("token"), s.opts.Token) { // or the history would keep it
			return nil, fault.Invalid(errors.New("that is the studio's own link, with its token; give the address of the site to visit"))
		}
		return respond(viewer.Start(ctx, in.Body))
	}, answering(http.StatusAccepted))
	handle(s, operating, "GET /api/browser/runs", "List the browser runs", func(ctx context.Context, in *PageQuery) (*reply[list[store.BrowserRun]], error) {
		return respondPage(db.BrowserRuns(ctx, in.paging()))
	})
	handle(s, operating, "GET /api/browser/runs/{id}", "Get a browser run", func(ctx context.Context, in *runPath) (*reply[store.BrowserRun], error) {
		return respond(db.BrowserRun(ctx, in.ID))
	})
	handle(s, operating, "GET /api/browser/runs/{id}/entries", "List a browser run's entries", s.entries)
	handle(s, operating, "GET /api/browser/runs/{id}/stream", "Follow a browser run", s.watch,
		giving(streamType, `The events "entry", whose id is its seq, "run" and "screen", until the run has ended`))
	handle(s, operating, "GET /api/browser/runs/{id}/frames/{frame}", "Get a key frame", func(ctx context.Context, in *framePath) (*picture, error) {
		jpeg, err := db.Frame(ctx, in.ID, in.Frame)
		return &picture{jpegType, "private, max-age=3600", jpeg}, err
	}, giving(jpegType, "The picture"))
	handle(s, operating, "GET /api/browser/runs/{id}/screen", "Get a browser run's newest picture", func(ctx context.Context, in *runPath) (*picture, error) {
		jpeg, err := viewer.Screen(ctx, in.ID)
		return &picture{jpegType, "no-store", jpeg}, err
	}, giving(jpegType, "The picture"))
	handle(s, operating, "POST /api/browser/runs/{id}/approvals/{seq}", "Approve or skip a step", func(ctx context.Context, in *approval) (*struct{}, error) {
		return nil, viewer.Answer(ctx, in.ID, in.Seq, in.Body.Allow)
	})
	handle(s, operating, "POST /api/browser/runs/{id}/stop", "Stop a browser run", func(ctx context.Context, in *runPath) (*reply[store.BrowserRun], error) {
		return respond(viewer.Stop(ctx, in.ID))
	})
	handle(s, operating, "DELETE /api/browser/runs/{id}", "Delete a browser run", func(ctx context.Context, in *runPath) (*struct{}, error) {
		return nil, viewer.Delete(ctx, in.ID)
	})
	handle(s, operating, "GET /api/browser/runs/{id}/download", "Download a browser run's log", s.downloadLog, giving(logType, "The log, with its pictures"))
	handle(s, operating, "POST /api/browser/logs", "Upload a log", func(ctx context.Context, in *logUpload) (*reply[store.BrowserRun], error) {
		return respond(viewer.Upload(ctx, in.Name, in.request.Body))
	}, takingUpTo(maxLogUpload), answering(http.StatusCreated), func(op *huma.Operation) {
		op.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{logType: {}}}
	})
	handle(s, operating, "GET /api/browser/runs/{id}/case", "Draft a case from a browser run", func(ctx context.Context, in *runPath) (*reply[app.CaseDraft], error) {
		return respond(viewer.Draft(ctx, in.ID))
	})
	handle(s, editing, "POST /api/browser/runs/{id}/case", "Save a browser run as a case", func(ctx context.Context, in *caseOrder) (*reply[app.SuiteFile], error) {
		file, err := viewer.SaveCase(ctx, in.ID, in.Body)
		if err != nil {
			return nil, err
		}
		return respond(s.app.Suites.File(ctx, file))
	}, answering(http.StatusCreated))
}

func (s *Server) entries(ctx context.Context, in *entryQuery) (*reply[list[browselog.Entry]], error) {
	if _, err := s.app.DB.BrowserRun(ctx, in.ID); err != nil {
		return nil, err
	}
	all := list[browselog.Entry]{Items: []browselog.Entry{}}
	err := s.app.DB.EachEntry(ctx, in.ID, in.After, func(e browselog.Entry) error {
		all.Items = append(all.Items, e)
		return nil
	})
	return respond(all, err)
}

// downloadLog breaks the connection if it fails, so that no client takes a part for the whole.
func (s *Server) downloadLog(ctx context.Context, in *runPath) (*huma.StreamResponse, error) {
	run, err := s.app.DB.BrowserRun(ctx, in.ID)
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		stream.SetHeader("Content-Type", logType)
		stream.SetHeader("Content-Disposition", saveAs("browser-run-"+run.CreatedAt.Format("20060102-150405")+".jsonl"))
		if s.app.Viewer.Download(ctx, in.ID, stream.BodyWriter()) != nil {
			panic(http.ErrAbortHandler)
		}
	}}, err
}

// saveAs is the Content-Disposition of a download.
func saveAs(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}
