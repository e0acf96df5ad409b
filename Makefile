GOLANGCI_LINT_VERSION := v2.12.2
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)
PYTHON_TOOLS := bench/.venv/bin
PYTHON_SOURCES := . ../examples/gymnasium # as seen from bench/
MINIWOB := bench/.cache/miniwob/miniwob/html
RATINGS := bench/.cache/vaderSentiment-3.3.2.tar.gz
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION = $(shell git describe --tags --always --dirty)

.PHONY: build release check-install studio test test-arm64 lint cross bench bench-serve bench-statechart bench-encoder bench-learn bench-chat bench-browser bench-qa bench-lab bench-workers bench-miniwob bench-decisions

build: ## the binary, in bin/
	CGO_ENABLED=0 go build -trimpath -o bin/turnout ./cmd/turnout

release: ## an archive for each of PLATFORMS, and their checksums, in dist/
	.ci/release $(VERSION) dist $(PLATFORMS)

check-install: ## installs the last commit from a clone, a git URL and an archive, and runs each
	.ci/need-chromium
	.ci/check-install

studio: node_modules ## rebuilds web/dist, which is committed
	npm run --silent build

test: node_modules bin/node $(PYTHON_TOOLS)/ruff ## every test; the first run installs Chromium and PostgreSQL if need be, and downloads the embedded model
	.ci/need-chromium
	.ci/need-postgres
	go run ./cmd/turnout model pull
	go test -p 2 -vet=off -timeout 20m $(TESTFLAGS) ./web ./internal/realsites ./... # the slowest first; make lint vets
	go test $(TESTFLAGS) -tags purego ./internal/encoder/...

.PHONY: fuzz
fuzz: ## each fuzz test in turn, for FUZZTIME; `make test` runs only their seeds
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while read -r file name; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(or $(FUZZTIME),10s) || exit 1; \
	done

test-arm64: ## the encoder's NEON kernels under qemu, which the first run installs (Linux)
	.ci/test-arm64 $(ARM64_TEXTS)

lint: $(GOLANGCI_LINT) $(PYTHON_TOOLS)/ruff node_modules
	go mod tidy -diff
	$(GOLANGCI_LINT) run
	cd internal/encoder/vec/gen && $(CURDIR)/$(GOLANGCI_LINT) run
	npm run --silent lint
	npm run --silent build -- --logLevel warn --emptyOutDir --outDir $(CURDIR)/bin/studio
	@diff -rq bin/studio web/dist || { echo "web/dist is stale: run make studio" >&2; exit 1; }
	cd bench && .venv/bin/ruff check --config pyproject.toml $(PYTHON_SOURCES) && \
		.venv/bin/ruff format --config pyproject.toml --check $(PYTHON_SOURCES) && .venv/bin/mypy $(PYTHON_SOURCES)

cross: ## checks that each of PLATFORMS compiles and links; unoptimised, which is quicker
	@for platform in $(PLATFORMS); do \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -gcflags 'all=-N -l -dwarf=false' -ldflags '-s -w' -o /dev/null ./cmd/turnout || exit; \
		echo "ok  $$platform"; \
	done

bench: ## every feature through every interface (Linux); BENCHFLAGS=-peers adds the slow comparisons below
	go run ./bench/all $(BENCHFLAGS)

bench-encoder: ## the encoder beside ONNX Runtime
	go run ./bench/encoder

bench-learn: build $(PYTHON_TOOLS)/ruff ## learning and routing Banking77 beside ONNX Runtime and scikit-learn
	$(PYTHON_TOOLS)/python bench/encoder/learn.py

bench-chat: build $(PYTHON_TOOLS)/ruff ## a whole chat process beside a Python one
	$(PYTHON_TOOLS)/python bench/chat/compare.py

bench-serve: ## turns a second over HTTP beside the library
	go run ./bench/serve

bench-statechart: ## a step beside XState's, and load time by size
	npm ci --prefix bench/statechart --ignore-scripts --no-audit --no-fund
	go run ./bench/statechart

bench-browser: ## the browser agent beside three others
	go run ./bench/browser

bench-qa: ## a replayed suite beside Playwright, and memory over 200 cases (Linux)
	go run ./bench/qa

bench-lab: ## missions against the clock on one core, and a sweep over all cores
	go run ./bench/lab

bench-workers: ## a suite on one worker and on four, against a fake model that takes 100 ms
	go test ./bench/workers -bench . -benchtime 1x -count 3

bench-miniwob: $(MINIWOB) ## the keyless agent's score on MiniWoB++
	TURNOUT_TEST_MINIWOB=$(MINIWOB) go run ./bench/miniwob

bench-decisions: $(RATINGS) ## the embedded model on questions written for Jev; RUN=FitInstructed refits its constants
	TURNOUT_TEST_RATINGS=$(CURDIR)/$(RATINGS) go test ./provider/local -tags calibrate -v -run $(or $(RUN),MeasureInstructed)

$(RATINGS):
	python3 -m pip download --quiet --no-deps --no-binary vaderSentiment --dest $(@D) vaderSentiment==3.3.2

bin/node: # one on which TypeSafe's SDK sends zstd
	npm install --silent --no-save --no-audit --no-fund --prefix $@ node@22.24.0

$(MINIWOB):
	python3 -m pip install --quiet --no-deps --target bench/.cache/miniwob miniwob==1.1.0

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv bin/golangci-lint $@

$(PYTHON_TOOLS)/ruff: bench/requirements.txt
	python3 -m venv bench/.venv
	$(PYTHON_TOOLS)/pip install --quiet --requirement $<
	touch $@
