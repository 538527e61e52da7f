package ktx2

// The tables in this file are from the Khronos Data Format Specification 1.4, "Universal ASTC Compressed Texture Images".

// mode is the layout of a UASTC block.
type mode struct {
	code, codeBits uint // the bits that a block begins with
	hintBits       uint // for transcoding to other formats
	channels       int  // 2 for luminance and alpha
	subsets        int
	patterns       []string // each says which subset each of the 16 texels is in
	dualPlane      bool     // one channel has weights of its own
	endpointBits   uint
	radix          uint // of an endpoint's further digit: 3 for a trit, 5 for a quint, or 0
	weightBits     uint
}

const solidMode = 8

// modes lacks the last mode, 19, which is reserved.
var modes = [...]mode{
	0:         {0x01, 4, 15, 3, 1, nil, false, 6, 3, 4},
	1:         {0x35, 6, 15, 3, 1, nil, false, 8, 0, 2},
	2:         {0x1d, 5, 15, 3, 2, twoSubsets, false, 4, 0, 3},
	3:         {0x03, 5, 15, 3, 3, threeSubsets, false, 2, 3, 2},
	4:         {0x13, 5, 15, 3, 2, twoSubsets, false, 3, 5, 2},
	5:         {0x0b, 5, 15, 3, 1, nil, false, 8, 0, 3},
	6:         {0x1b, 5, 15, 3, 1, nil, true, 5, 5, 2},
	7:         {0x07, 5, 15, 3, 2, twoSubsetsOfMode7, false, 3, 5, 2},
	solidMode: {code: 0x17, codeBits: 5},
	9:         {0x0f, 5, 23, 4, 2, twoSubsets, false, 4, 0, 2},
	10:        {0x02, 3, 17, 4, 1, nil, false, 4, 3, 4},
	11:        {0x00, 2, 17, 4, 1, nil, true, 4, 3, 2},
	12:        {0x06, 3, 17, 4, 1, nil, false, 6, 3, 3},
	13:        {0x1f, 5, 23, 4, 1, nil, true, 8, 0, 1},
	14:        {0x0d, 5, 23, 4, 1, nil, false, 8, 0, 2},
	15:        {0x05, 7, 23, 2, 1, nil, false, 8, 0, 4},
	16:        {0x15, 6, 23, 2, 2, twoSubsets, false, 8, 0, 2},
	17:        {0x25, 6, 23, 2, 1, nil, true, 8, 0, 2},
	18:        {0x09, 4, 15, 3, 1, nil, false, 5, 0, 5},
}

const oneSubset = "0000000000000000"

var (
	twoSubsets = []string{
		"0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100", "0011011101111111",
		"1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000", "0000000101111111", "1111111111101000",
		"1110100000000000", "1111111100000000", "0000111111111111", "1111111111110000", "1000111011111111", "1111111101110001",
		"0111001100010000", "0011000100000000", "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000",
		"1111011101110011", "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100",
	}
	twoSubsetsOfMode7 = []string{
		"0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011", "1111111100001111", "0100010001000100",
		"0001001111111111", "0111001100110011", "1100000000111100", "0111011100000000", "0000000011101110", "1100000000001100",
		"0111001100000000", "0000000111111111", "1111111111110110", "1100110011001000", "1111111110001000", "0011011011001000",
		"1111011100000000",
	}
	threeSubsets = []string{
		"0000000011221122", "1111111100002222", "1111000000002222", "1111222200000000", "1120112011201120", "0112011201120112",
		"0211021102110211", "2000200021112111", "2012201220122012", "1111000022221111", "0022001100110022",
	}
)

// weights are the shares of the second endpoint, in 64ths, for each number of bits.
var weights = [...][]uint{
	1: {0, 64},
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
	5: {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
}
