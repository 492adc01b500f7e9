package exact

// Rank is the Cantor expansion of a permutation of the numbers below n: its place among
// all n! in dictionary order. They are packed four bits each, the first lowest, so n is at most 16.
func Rank(permutation uint64, n int) (rank uint64) {
	smaller := uint64(0xFEDCBA9876543210) // for each number, how many smaller ones are yet to come
	for radix := uint64(n); radix > 1; radix-- {
		at := permutation << 2 & 60
		rank = rank*radix + smaller>>at&15
		smaller -= 0x1111111111111110 << at
		permutation >>= 4
	}
	return rank
}

// unrank undoes Rank.
func unrank(rank uint64, n int) (permutation uint64) {
	unused := uint64(0xFEDCBA9876543210)
	for i, weight := 0, Factorial(n); i < n; i++ {
		weight /= uint64(n - i)
		at := rank / weight * 4
		rank %= weight
		permutation |= unused >> at & 15 << (4 * i)
		unused = unused&(1<<at-1) | unused>>(at+4)<<at
	}
	return permutation
}

// Factorial is n!, for n up to 20.
func Factorial(n int) uint64 {
	product := uint64(1)
	for ; n > 1; n-- {
		product *= uint64(n)
	}
	return product
}
