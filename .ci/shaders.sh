# Every shader translates to GLSL ES, HLSL and MSL, and glslang accepts the first two.
scripts/apt-install glslang-tools
go run github.com/hajimehoshi/ebiten/v2/internal/shadercollector -target glsl,hlsl,msl ./ebitenvat |
	go run ./internal/ci/shaders kage
