GOLANGCI_LINT_VERSION := v2.12.2
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)
PYTHON_TOOLS := bench/.venv/bin

.PHONY: build test lint cross bench-encoder bench-chat

build: ## the binary, in bin/
	CGO_ENABLED=0 go build -trimpath -o bin/turnout ./cmd/turnout

test: ## every test; the first run downloads the embedded model
	go run ./cmd/turnout model pull
	go test $(TESTFLAGS) ./...
	go test $(TESTFLAGS) -tags purego ./internal/encoder/...

lint: $(GOLANGCI_LINT) $(PYTHON_TOOLS)/ruff
	go mod tidy -diff
	$(GOLANGCI_LINT) run
	cd internal/encoder/vec/gen && $(CURDIR)/$(GOLANGCI_LINT) run
	cd bench && .venv/bin/ruff check . && .venv/bin/ruff format --check . && .venv/bin/mypy .

cross: ## checks that the other platforms compile
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...

bench-encoder: ## the encoder beside ONNX Runtime
	go run ./bench/encoder

bench-chat: build $(PYTHON_TOOLS)/ruff ## a whole chat process beside a Python one
	$(PYTHON_TOOLS)/python bench/chat/compare.py

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv bin/golangci-lint $@

$(PYTHON_TOOLS)/ruff: bench/requirements.txt
	python3 -m venv bench/.venv
	$(PYTHON_TOOLS)/pip install --quiet --requirement $<
	touch $@
