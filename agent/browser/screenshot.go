package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/chromedp/cdproto/page"
)

const (
	// screenshotQuality keeps small text legible.
	screenshotQuality = 75
	// screenshotTries is how often a secret may move under the camera before we give up.
	screenshotTries = 4
	// maskMargin covers, in pixels, what letters draw outside their boxes.
	maskMargin = 3
)

// Screenshot returns a JPEG of the current tab's viewport, in which whatever shows
// a secret is painted over. If it cannot be sure of that, it returns no picture.
func (p *Page) Screenshot(ctx context.Context) ([]byte, error) {
	picture, err := p.screenshot(ctx, p.current().session)
	if err != nil {
		return nil, p.secrets.Error(fmt.Errorf("taking a screenshot: %w", err))
	}
	return picture, nil
}

func (p *Page) screenshot(ctx context.Context, s *session) ([]byte, error) {
	if p.secrets.Empty() {
		return capture(ctx, s, false)
	}
	before, err := p.secretsOnScreen(ctx, s)
	if err != nil {
		return nil, err
	}
	for range screenshotTries {
		shot, err := capture(ctx, s, len(before) > 0)
		if err != nil {
			return nil, err
		}
		after, err := p.secretsOnScreen(ctx, s)
		if err != nil {
			return nil, err
		}
		switch {
		case !slices.Equal(before, after):
			before = after
		case len(after) == 0:
			return shot, nil
		default:
			return paintOver(shot, after)
		}
	}
	return nil, errors.New("a secret keeps moving on the page, so it cannot be masked")
}

// capture returns a JPEG or, if it is to be masked, a PNG: JPEG would smear a secret beyond its mask.
func capture(ctx context.Context, s *session, toMask bool) ([]byte, error) {
	params := page.CaptureScreenshotParams{Format: "jpeg", Quality: new(int64(screenshotQuality))}
	if toMask {
		params = page.CaptureScreenshotParams{Format: "png", OptimizeForSpeed: new(true)}
	}
	shot, err := call(ctx, s, page.CaptureScreenshot, params)
	return shot.Data, err
}

func paintOver(shot []byte, masks []area) ([]byte, error) {
	source, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(source.Bounds())
	draw.Draw(picture, picture.Rect, source, image.Point{}, draw.Src)
	for _, mask := range masks {
		a := mask.within(area{w: float64(picture.Rect.Dx()), h: float64(picture.Rect.Dy())})
		draw.Draw(picture, image.Rect(int(a.x), int(a.y), int(a.x+a.w), int(a.y+a.h)).Inset(-maskMargin), image.Black, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, picture, &jpeg.Options{Quality: screenshotQuality})
	return out.Bytes(), err
}
