package ebitenvat_test

// On Windows the tests draw with the bytecode that games are given.
import _ "github.com/ebitenvat/vat/ebitenvat/precompiled"
