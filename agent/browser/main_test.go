package browser_test

import (
	"testing"

	"github.com/turnout/turnout/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
