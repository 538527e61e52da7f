# A sample of the pixel tests, and the device check, in Firefox on WebGL 2.
source .ci/backend.sh
command -v "${FIREFOX:-firefox-esr}" >/dev/null || scripts/apt-install firefox-esr
go build -o "$work/browser" ./internal/dev/browser

# What the device check does not draw: depth, texture lookups, styles and sprites.
sample=(
	TestCloseSheetsDoNotFight TestNearPlaneCutsACharacter TestCutOutsShowWhatIsBehind
	TestUnlitTexelsKeepTheirOwnColor TestWrapModesAndTextureTransform TestEveryMapTakesPartInTheLight
	TestColorsChangeWithoutNewCells TestOutlineSurroundsTheCharacter TestShadowIsAnEllipseOnTheGround
	TestSpritesComeOutAsDrawImageDrawsThem
)

export GOOS=js GOARCH=wasm
TESTS=${TESTS:-$(IFS='|' && echo "${sample[*]}")} pixel_tests "$work/browser -firefox" ./ebitenvat
device_check OpenGL "$work/browser -firefox"
