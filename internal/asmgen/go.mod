module github.com/taquin/taquin/internal/asmgen

go 1.26.0

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/taquin/taquin v0.0.0
)

require (
	github.com/KimMachineGun/automemlimit v1.0.2 // indirect
	github.com/pbnjay/memory v0.0.0-20210728143218-7b4eea64cf58 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace github.com/taquin/taquin => ../..
