package kernel

func fastestSteps() steps { return portableSteps() }

//go:noescape
func prefetch(entries **byte, n int)
