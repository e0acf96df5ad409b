package vec

// This file has no build constraint, so that any machine can regenerate the arm64 kernels.

//go:generate go run -C gen ./neon ..
