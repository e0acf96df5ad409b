package browser_test

import (
	"bytes"
	"context"
	"image/jpeg"
	"sync"
	"testing"
	"time"

	"github.com/turnout/turnout/agent"
)

// colourAt returns a JPEG's colour at fractions of its size, as 0 or 1 each of red, green and blue.
func colourAt(t *testing.T, picture []byte, x, y float64) [3]uint32 {
	image, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Error(err)
		return [3]uint32{}
	}
	r, g, b, _ := image.At(int(x*float64(image.Bounds().Dx())), int(y*float64(image.Bounds().Dy()))).RGBA()
	return [3]uint32{r >> 15, g >> 15, b >> 15}
}

var black, red, green, white = [3]uint32{}, [3]uint32{1, 0, 0}, [3]uint32{0, 1, 0}, [3]uint32{1, 1, 1}

func TestAScreencastFollowsThePageAndShowsNoSecret(t *testing.T) {
	// The field is red whenever it holds the secret, and green with any other text.
	d := drive(t, `<input aria-label=Code style="position:fixed;left:0;top:0;width:90vw;height:90vh"
		oninput="style.background = value == 'hunter22' ? 'red' : 'lime'"><a href=/next target=_blank style="position:fixed;bottom:0">Next</a>`)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	var casting sync.WaitGroup
	defer casting.Wait()
	defer cancel()
	seen := make(chan [3]uint32, 1000)
	casting.Go(func() { d.page.Screencast(ctx, func(picture []byte) { seen <- colourAt(t, picture, 0.5, 0.3) }) })
	await := func(want [3]uint32) {
		t.Helper()
		for {
			select {
			case got := <-seen:
				if got == red {
					t.Fatal("a frame showed the secret")
				}
				if got == want {
					return
				}
			case <-ctx.Done():
				t.Fatalf("no frame was %v", want)
			}
		}
	}
	await(white)
	d.try(agent.Type, "Code", "plain")
	await(green)
	d.act(agent.Action{Verb: agent.Type, Target: d.find(agent.Type, "Code"), Secret: "code", Value: "hunter22"})
	await(black)
	d.try(agent.Click, "Next")
	await(white)
}

func TestRevealFindsAControlInAFrameFarDown(t *testing.T) {
	d := drive(t, `<div style="height:3000px"></div><iframe style="margin-left:300px;border:20px solid blue"
		srcdoc="<button style='margin:30px;width:128px;height:40px;border:0;background:red;color:red'>Pay</button>"></iframe>`)
	box, moved := d.page.Reveal(t.Context(), d.find(agent.Click, "Pay"))
	picture, err := d.page.Screenshot(t.Context())
	if box == nil || !moved || err != nil {
		t.Fatalf("got %+v, %v, %v", box, moved, err)
	}
	const margin = 0.01
	if colourAt(t, picture, box.X+margin, box.Y+margin) != red || colourAt(t, picture, box.X+box.W-margin, box.Y+box.H-margin) != red ||
		colourAt(t, picture, box.X-margin, box.Y-margin) != white {
		t.Errorf("%+v is not the button's box", box)
	}
}
