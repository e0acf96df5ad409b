#!/bin/sh
# Every tool starts this, so that all run the same browser and none reaches beyond loopback.
[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
exec "$BENCH_SYSTEM_CHROMIUM" --disable-gpu --disable-quic --no-first-run --disable-background-networking \
	--disable-component-update --disable-sync --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" "$@"
