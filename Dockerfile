# Turnout with Chromium and the embedded model. docs/install.md says how to run it.
FROM --platform=$BUILDPLATFORM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o /out/turnout \
    -ldflags "-s -w -X github.com/turnout/turnout/internal/cli.release=$VERSION" ./cmd/turnout

FROM debian:trixie-slim
# Debian keeps only its latest Chromium, so a pinned version would soon stop building.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium chromium-sandbox curl fonts-liberation tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 turnout \
    && install -d -o turnout -g turnout /data \
    && printf '#!/bin/sh\nexec chromium --no-sandbox "$@"\n' >/usr/local/bin/chromium-no-sandbox \
    && chmod 755 /usr/local/bin/chromium-no-sandbox
COPY --from=build /out/turnout /usr/local/bin/turnout
COPY LICENSE /usr/share/doc/turnout/

USER 10001
WORKDIR /data
# The model is part of the image, so that a container starts with no network.
RUN turnout model pull

VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["curl", "-fsS", "http://127.0.0.1:7420/healthz"]
# tini reaps the processes that Chromium leaves behind.
ENTRYPOINT ["tini", "--", "turnout"]
CMD ["serve", "--addr", "0.0.0.0:7420"]
