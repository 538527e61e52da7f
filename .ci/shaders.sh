# Every shader translates to GLSL ES, HLSL and MSL, glslang accepts the first two,
# and none spills registers on Intel.
scripts/apt-install glslang-tools
go run ./internal/dev/shaders check
go run ./internal/dev/shaders cost -direct3d=false
