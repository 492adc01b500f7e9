// Asmgen writes the AVX-512 code of the kernel and of the table builder. Run it in its own folder:
//
//	go run .
//
// Each routine has a twin in Go, which says what it does and which tests compare it with.
// It is a module of its own, so that Taquin's users do not depend on avo.
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const lanes = 64

type asm struct{ *build.Context }

func main() {
	write("../pattern/pull_amd64.s", asm.pull)
	write("../kernel/vector_amd64.s", asm.kernel)
}

func write(path string, routines func(asm)) {
	a := asm{build.NewContext()}
	routines(a)
	file, err := a.Result()
	check(err)
	file.Includes = append(file.Includes, "go_asm.h")
	check(pass.Compile.Execute(file))
	text, err := printer.NewGoAsm(printer.Config{Name: "internal/asmgen"}).Print(file)
	check(err)
	check(os.WriteFile(path, text, 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// begin starts a routine. Avo sees only the size of each argument, so a pointer is a *byte here.
func (a asm) begin(name, signature string) {
	a.Function(name)
	a.Attributes(build.NOSPLIT)
	a.SignatureExpr(signature)
}

func (a asm) end() {
	a.VZEROUPPER()
	a.RET()
}

func (a asm) arg(name string) reg.Register { return a.Load(a.Param(name), a.GP64()) }

// field addresses a field of a Go struct, by the name that go_asm.h gives its offset.
func field(base reg.Register, name string) Mem { return Mem{Symbol: Symbol{Name: name}, Base: base} }

func (a asm) word(from Op) reg.GPVirtual {
	r := a.GP64()
	a.MOVQ(from, r)
	return r
}

func (a asm) counter() reg.GPVirtual {
	r := a.GP64()
	a.XORL(r.As32(), r.As32())
	return r
}

// loop runs body for i = 0, step, 2*step … below n.
func (a asm) loop(label string, n Op, step uint8, body func(i reg.GPVirtual)) {
	i := a.counter()
	a.JMP(LabelRef(label + "Test"))
	a.Label(label)
	body(i)
	a.ADDQ(U8(step), i)
	a.Label(label + "Test")
	a.CMPQ(i, n)
	a.JLT(LabelRef(label))
}

// into runs an instruction that writes a new vector.
func (a asm) into(instruction func(...Op), operands ...Op) reg.VecVirtual {
	v := a.ZMM()
	instruction(append(operands, v)...)
	return v
}

// test runs an instruction that writes a new mask.
func (a asm) test(instruction func(...Op), operands ...Op) reg.OpmaskVirtual {
	k := a.K()
	instruction(append(operands, k)...)
	return k
}

func (a asm) load(from Op) reg.VecVirtual { return a.into(a.VMOVDQU8, from) }

// splat fills a vector with one byte.
func (a asm) splat(value int) reg.VecVirtual {
	r := a.GP32()
	a.MOVL(U32(value), r)
	return a.into(a.VPBROADCASTB, r)
}

// table defines 64 constant bytes.
func (a asm) table(name string, at func(lane int) int) Mem {
	a.StaticGlobal(name)
	a.DataAttributes(build.RODATA | build.NOPTR)
	for word := range lanes / 8 {
		var packed uint64
		for i := range 8 {
			packed |= uint64(uint8(at(8*word+i))) << (8 * i)
		}
		a.AppendDatum(U64(packed))
	}
	return NewDataAddr(NewStaticSymbol(name), 0)
}
