# Everything builds for the other desktops and the browser, and type-checks for phones.
for target in js/wasm windows/amd64 darwin/arm64; do
	echo "building for $target"
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build ./...
done
go run ./internal/dev/typecheck ios/arm64 android/arm64 windows/386
