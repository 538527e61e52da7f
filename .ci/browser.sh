# The pixel tests and the horde, in headless Chromium on WebGL 2.
command -v "${CHROMIUM:-chromium}" >/dev/null || scripts/apt-install chromium

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/browser" ./internal/ci/browser
export GOOS=js GOARCH=wasm

packages=$(scripts/pixel-packages ./...)
# shellcheck disable=SC2086 # one word per package
go test -exec "$work/browser" -p 1 -count 1 -timeout 25m ${packages:?no pixel tests were found}

go run -exec "$work/browser" ./examples/horde -n 200 -frames 20 | tee "$work/statistics"
grep -q '^{.*}$' "$work/statistics"
