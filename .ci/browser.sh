# The pixel tests, the horde and the device check, in headless Chromium on WebGL 2.
source .ci/backend.sh
command -v "${CHROMIUM:-chromium}" >/dev/null || scripts/apt-install chromium
go build -o "$work/browser" ./internal/dev/browser

export GOOS=js GOARCH=wasm
pixel_tests "$work/browser"
horde "$work/browser"
device_check OpenGL "$work/browser"
