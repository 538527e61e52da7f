# Every shader translates to GLSL ES, HLSL and MSL, glslang accepts the first two,
# and none spills registers on Intel.
scripts/apt-install glslang-tools
go run github.com/hajimehoshi/ebiten/v2/internal/shadercollector -target glsl,hlsl,msl ./ebitenvat |
	go run ./internal/dev/shaders
go run ./internal/dev/shadercost -direct3d=false
