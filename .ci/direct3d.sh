# The precompiled shaders are fresh. With them, the pixel tests, the horde and
# the device check run on Direct3D 11 under Wine.
source .ci/backend.sh

go run ./internal/dev/shaders precompile -check || stale=1

export GOOS=windows GOARCH=amd64
engine=$(go list -m -f '{{.Version}}' github.com/hajimehoshi/ebiten/v2)
GOFLAGS="${GOFLAGS:-} -ldflags=-X=$(go list ./ebitenvat/precompiled).engine=$engine" pixel_tests "$PWD/scripts/wine"
horde "$PWD/scripts/wine"
device_check DirectX "$PWD/scripts/wine"
exit "${stale:-0}"
