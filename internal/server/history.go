package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

const (
	backupType = "application/gzip"
	// maxBackupUpload is tens of millions of turns. The command line restores any size.
	maxBackupUpload = 8 << 30
)

type pruneRequest struct {
	Body struct {
		OlderThanDays int  `json:"older_than_days"`
		DryRun        bool `json:"dry_run,omitempty" doc:"Only count what would be removed."`
	}
}

func (s *Server) historyRoutes() {
	db, file := s.app.DB, map[string]*huma.MediaType{backupType: {}}
	handle(s, operating, "GET /api/storage", "Measure the history", func(ctx context.Context, _ *struct{}) (*reply[store.Size], error) {
		return respond(db.Size(ctx))
	})
	handle(s, operating, "GET /api/backup", "Back up the history", func(context.Context, *struct{}) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: s.streamBackup}, nil
	}, func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {Description: "The backup", Content: file}}
	})
	handle(s, operating, "POST /api/restore", "Restore a backup", func(ctx context.Context, in *exchange) (*reply[store.Restored], error) {
		return respond(app.RestoreUpload(ctx, db, in.request.Body))
	}, takingUpTo(maxBackupUpload), func(op *huma.Operation) { op.RequestBody = &huma.RequestBody{Content: file} })
	handle(s, operating, "POST /api/prune", "Remove old history", func(ctx context.Context, in *pruneRequest) (*reply[store.Counts], error) {
		return respond(app.Prune(ctx, db, in.Body.OlderThanDays, in.Body.DryRun))
	})
}

// streamBackup breaks the connection if it fails, so that no client takes a part for the whole.
func (s *Server) streamBackup(ctx huma.Context) {
	ctx.SetHeader("Content-Type", backupType)
	ctx.SetHeader("Content-Disposition", `attachment; filename="`+app.BackupName()+`"`)
	if _, err := s.app.DB.Backup(ctx.Context(), ctx.BodyWriter()); err != nil {
		s.opts.Log.WarnContext(ctx.Context(), "a backup was not completed", "error", err)
		panic(http.ErrAbortHandler)
	}
}
