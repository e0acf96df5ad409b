package provider

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/scripted"
)

func TestALazyModelRecoversFromAFailedDownload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		offline, attempts := errors.New("offline"), 0
		m := newLazyModel(t.Context(), func(context.Context) (turnout.Decider, error) {
			if attempts++; attempts == 1 {
				return nil, offline
			}
			return &scripted.Decider{}, nil
		})
		for _, want := range []error{offline, nil, nil} {
			for range 3 {
				if _, err := m.Decide(t.Context(), turnout.Request{}); !errors.Is(err, want) {
					t.Errorf("got %v, want %v", err, want)
				}
			}
			time.Sleep(time.Minute)
		}
		if err := m.Close(); err != nil || attempts != 2 {
			t.Errorf("closed with %v after %d attempts, want 2", err, attempts)
		}
	})
}
