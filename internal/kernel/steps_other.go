//go:build !amd64 && !arm64

package kernel

func fastestSteps() steps { return portableSteps() }

func prefetch(**byte, int) {}
