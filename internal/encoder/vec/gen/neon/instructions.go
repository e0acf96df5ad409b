package main

import "fmt"

// An instruction is one that Go's assembler lacks: its encoding with zeros for
// the registers, and its spelling in Arm's manual. That spelling is printed
// beside each WORD, and is what a disassembler shows for it.
//
// Operands come in Arm's order, the destination first, throughout this program.
type instruction struct {
	bits     uint32
	spelling string
}

var (
	fadd  = instruction{0x4e20d400, "fadd v%d.4s, v%d.4s, v%d.4s"}
	faddp = instruction{0x6e20d400, "faddp v%d.4s, v%d.4s, v%d.4s"}
	fsub  = instruction{0x4ea0d400, "fsub v%d.4s, v%d.4s, v%d.4s"}
	fmul  = instruction{0x6e20dc00, "fmul v%d.4s, v%d.4s, v%d.4s"}
	fdiv  = instruction{0x6e20fc00, "fdiv v%d.4s, v%d.4s, v%d.4s"}
	// The greater or lesser of a NaN and anything is a NaN.
	fmax = instruction{0x4e20f400, "fmax v%d.4s, v%d.4s, v%d.4s"}
	fmin = instruction{0x4ea0f400, "fmin v%d.4s, v%d.4s, v%d.4s"}

	fabs   = instruction{0x4ea0f800, "fabs v%d.4s, v%d.4s"}
	fsqrt  = instruction{0x6ea1f800, "fsqrt v%d.4s, v%d.4s"}
	fcvtns = instruction{0x4e21a800, "fcvtns v%d.4s, v%d.4s"} // to the nearest integer, ties to even
	scvtf  = instruction{0x4e21d800, "scvtf v%d.4s, v%d.4s"}

	sxtl  = instruction{0x0f08a400, "sxtl v%d.8h, v%d.8b"}
	sxtl2 = instruction{0x4f08a400, "sxtl2 v%d.8h, v%d.16b"}

	mls = instruction{0x6ea09400, "mls v%d.4s, v%d.4s, v%d.4s"}

	// These take one 32-bit lane of their last operand.
	fmlaLane = instruction{0x4f801000, "fmla v%d.4s, v%d.4s, v%d.s[%d]"}
	fmulLane = instruction{0x4f809000, "fmul v%d.4s, v%d.4s, v%d.s[%d]"}
	sdotLane = instruction{0x4f80e000, "sdot v%d.4s, v%d.16b, v%d.4b[%d]"}

	// These take one 16-bit lane.
	smlalLane  = instruction{0x0f402000, "smlal v%d.4s, v%d.4h, v%d.h[%d]"}
	smlal2Lane = instruction{0x4f402000, "smlal2 v%d.4s, v%d.8h, v%d.h[%d]"}
)

func (in instruction) word(fields uint32, operands ...any) {
	emit("WORD $0x%08x // %s", in.bits|fields, fmt.Sprintf(in.spelling, operands...))
}

func (in instruction) unary(d, n vector) { in.word(uint32(n<<5|d), d, n) }

func (in instruction) binary(d, n, m vector) { in.word(uint32(m<<16|n<<5|d), d, n, m) }

func (in instruction) byLane(d, n, m vector, lane int) {
	in.word(uint32(lane&1<<21|lane>>1<<11)|uint32(m<<16|n<<5|d), d, n, m, lane)
}

func (in instruction) byShortLane(d, n, m vector, lane int) {
	if m >= 16 {
		panic("only V0 to V15 can give a 16-bit lane")
	}
	in.word(uint32(lane&3<<20|lane>>2<<11)|uint32(m<<16|n<<5|d), d, n, m, lane)
}

// The rest have names in Go's assembler.

func fmla(d, n, m vector) { emit("VFMLA V%d.S4, V%d.S4, V%d.S4", m, n, d) }

func add(d, n, m vector) { emit("VADD V%d.S4, V%d.S4, V%d.S4", m, n, d) }

func move(d, n vector) { emit("VMOV V%d.B16, V%d.B16", n, d) }

func zero(vs ...vector) {
	for _, v := range vs {
		emit("VMOVI $0, V%d.B16", v)
	}
}

// load fills vs from memory at p.
func load(vs []vector, p register) { transfer(vs, p, "FMOVQ %[2]s, %[1]s", "FLDPQ %[2]s, %[1]s") }

// store writes vs to memory at p.
func store(vs []vector, p register) { transfer(vs, p, "FMOVQ %s, %s", "FSTPQ %s, %s") }

// loadFloat sets the first lane of v to the float at p, and the others to zero.
func loadFloat(v vector, p register) { emit("FMOVS (R%d), F%d", p, v) }

func storeFloat(v vector, p register) { emit("FMOVS F%d, (R%d)", v, p) }

func transfer(vs []vector, p register, single, pair string) {
	for i := 0; i < len(vs); i += 2 {
		at := fmt.Sprintf("%d(R%d)", i*vectorSize, p)
		if i+1 < len(vs) {
			emit(pair, fmt.Sprintf("(F%d, F%d)", vs[i], vs[i+1]), at)
		} else {
			emit(single, fmt.Sprintf("F%d", vs[i]), at)
		}
	}
}

// broadcastNext fills v with the float at p, and moves p past it.
func broadcastNext(v vector, p register) { emit("VLD1R.P %d(R%d), [V%d.S4]", floatSize, p, v) }

func advance(p register, bytes int) { emit("ADD $%d, R%d", bytes, p) }

func advanceBy(p, step register) { emit("ADD R%d, R%d", step, p) }
