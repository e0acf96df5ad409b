package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/reflex/lab"
)

// labNewsGap gathers the frames of a mission that is flown fast into no more events than a screen can use.
// It is a little less than the time between two frames of one that is flown in real time.
const labNewsGap = 90 * time.Millisecond

type flightControls struct {
	ID   string `path:"id"`
	Body app.FlightControls
}

type trackPath struct {
	ID    string `path:"id"`
	Track int    `path:"track"`
}

type dronePath struct {
	ID    string `path:"id"`
	Track int    `path:"track"`
	Drone int    `path:"drone"`
	Round int    `path:"round"`
}

type comparisonFile struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"json,csv,svg" default:"json"`
}

func (s *Server) labRoutes() {
	flights, comparisons := s.app.Flights, s.app.Comparisons
	handle(s, operating, "GET /api/lab/models", "Name the lab's models", func(ctx context.Context, _ *struct{}) (*reply[app.LabModels], error) {
		return respond(flights.Models(ctx), nil)
	})
	handle(s, operating, "POST /api/lab/preview", "Preview a mission", func(ctx context.Context, in *struct{ Body app.FlightSpec }) (*reply[app.FlightNews], error) {
		return respond(flights.Preview(ctx, in.Body))
	})
	handle(s, operating, "POST /api/lab/flights", "Launch a mission", func(ctx context.Context, in *struct{ Body app.FlightSpec }) (*reply[app.FlightState], error) {
		return respond(flights.Launch(ctx, in.Body))
	}, answering(http.StatusCreated))
	handle(s, operating, "POST /api/lab/logs", "Open a mission's log", s.openMissionLog, takingUpTo(lab.MaxLogBytes), answering(http.StatusCreated), func(op *huma.Operation) {
		op.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": {}}}
	})
	handle(s, operating, "GET /api/lab/flights/{id}/stream", "Follow a mission", func(_ context.Context, in *runPath) (*huma.StreamResponse, error) {
		flight, err := flights.Get(in.ID)
		if err != nil {
			return nil, err
		}
		return labStream(s, flight.Follow, flight.Reader()), nil
	}, giving(streamType, `The event "news", from the mission's start to its end`))
	handle(s, operating, "POST /api/lab/flights/{id}/controls", "Pause, resume, stop or adjust a mission", func(_ context.Context, in *flightControls) (*struct{}, error) {
		flight, err := flights.Get(in.ID)
		if err != nil {
			return nil, err
		}
		return nil, flight.Steer(in.Body)
	})
	handle(s, operating, "GET /api/lab/flights/{id}/tracks/{track}/drones/{drone}/rounds/{round}", "Inspect a drone's decision", func(_ context.Context, in *dronePath) (*reply[app.DroneDecision], error) {
		flight, err := flights.Get(in.ID)
		if err != nil {
			return nil, err
		}
		return respond(flight.Inspect(in.Track, in.Drone, in.Round))
	})
	handle(s, operating, "GET /api/lab/flights/{id}/tracks/{track}/log", "Download a mission's log", s.missionLog, giving("application/json", "The log"))
	handle(s, operating, "DELETE /api/lab/flights/{id}", "Delete a mission", func(_ context.Context, in *runPath) (*struct{}, error) {
		return nil, flights.Delete(in.ID)
	})

	handle(s, operating, "POST /api/lab/comparisons", "Compare set-ups", func(ctx context.Context, in *struct{ Body app.ComparisonSpec }) (*reply[app.ComparisonState], error) {
		return respond(comparisons.Start(ctx, in.Body))
	}, answering(http.StatusAccepted))
	handle(s, operating, "GET /api/lab/comparisons/{id}/stream", "Follow a comparison", func(_ context.Context, in *runPath) (*huma.StreamResponse, error) {
		comparison, err := comparisons.Get(in.ID)
		if err != nil {
			return nil, err
		}
		return labStream(s, comparison.Follow, comparison.State), nil
	}, giving(streamType, `The event "news", with its progress and at last its result`))
	handle(s, operating, "GET /api/lab/comparisons/{id}/download", "Download a comparison", s.comparisonFile, giving("application/octet-stream", "The file"))
	handle(s, operating, "DELETE /api/lab/comparisons/{id}", "Cancel a comparison", func(_ context.Context, in *runPath) (*struct{}, error) {
		return nil, comparisons.Delete(in.ID)
	})
}

// labStream sends what read gives, at first and after each change, until there is no more.
func labStream[News any](s *Server, follow func() (<-chan struct{}, func()), read func() (News, bool)) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		_, w := humago.Unwrap(stream)
		changed, leave := follow()
		defer leave()
		beginStream(w)
		for beat, gap := time.Tick(heartbeat), time.Tick(labNewsGap); ; <-gap {
			news, more := read()
			if sendEvent(w, "news", news) != nil || http.NewResponseController(w).Flush() != nil || !more || !s.await(stream.Context(), w, changed, beat) {
				return
			}
		}
	}}
}

func (s *Server) openMissionLog(ctx context.Context, in *struct{ exchange }) (*reply[app.FlightState], error) {
	text, err := io.ReadAll(in.request.Body)
	if err != nil {
		return nil, err
	}
	return respond(s.app.Flights.Open(ctx, text))
}

func (s *Server) missionLog(_ context.Context, in *trackPath) (*attachment, error) {
	flight, err := s.app.Flights.Get(in.ID)
	if err != nil {
		return nil, err
	}
	log, err := flight.Log(in.Track)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(log)
	return &attachment{"application/json", saveAs(fmt.Sprintf("mission-%s-seed-%d.json", log.Setup.Pilot, log.Seed)), text}, err
}

func (s *Server) comparisonFile(_ context.Context, in *comparisonFile) (*attachment, error) {
	comparison, err := s.app.Comparisons.Get(in.ID)
	if err != nil {
		return nil, err
	}
	text, err := comparison.File(in.Format)
	return &attachment{mime.TypeByExtension("." + in.Format), saveAs("comparison." + in.Format), text}, err
}
