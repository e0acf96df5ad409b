// Command gen writes the AVX2 kernels of package vec. It is a module of its own
// so that avo is no dependency of the product.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's instructions read as assembly only unqualified.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // Likewise.
	"github.com/mmcloughlin/avo/reg"
)

const (
	floatSize  = 4
	lanes      = 8
	vectorSize = lanes * floatSize
)

func main() {
	ConstraintExpr("!purego")
	quantize()
	linear()
	for _, rows := range []int{8, 4, 2, 1} {
		tile(rows)
	}
	dot()
	axpy()
	gelu()
	softmax()
	layerNorm()
	Generate()
}

func function(name, signature, doc string) {
	TEXT(name, NOSPLIT, signature)
	Doc(name + " " + doc)
	Pragma("noescape")
}

func leave() {
	VZEROUPPER()
	RET()
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

// stepParam loads a count of floats as a count of bytes.
func stepParam(name string) reg.Register {
	r := param(name)
	SHLQ(U8(2), r)
	return r
}

func broadcastParam(name string) reg.VecVirtual {
	v := YMM()
	VBROADCASTSS(Load(Param(name), XMM()), v)
	return v
}

func zero() reg.VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

var constants = map[uint32]Mem{}

// constant returns a vector in memory with x in every lane.
func constant(x float64) Mem { return pattern(math.Float32bits(float32(x))) }

// pattern returns a vector in memory with bits in every lane.
func pattern(bits uint32) Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = GLOBL(fmt.Sprintf("f%08x", bits), RODATA|NOPTR)
		for i := range lanes / 2 {
			DATA(8*i, U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return constants[bits]
}

// repeat runs body as many times as count says, which is at least once.
func repeat(label string, count Op, body func()) {
	left := GP64()
	MOVQ(count, left)
	Label(label)
	body()
	DECQ(left)
	JNZ(LabelRef(label))
}

// polynomial evaluates coefficients, the constant first, at x.
func polynomial(x reg.VecVirtual, coefficients ...float64) reg.VecVirtual {
	last := len(coefficients) - 1
	p := YMM()
	VMOVUPS(constant(coefficients[last]), p)
	for i := last - 1; i >= 0; i-- {
		VFMADD213PS(constant(coefficients[i]), x, p)
	}
	return p
}
