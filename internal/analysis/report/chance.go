package report

import "math"

// unlikely is the chance below which a difference is called real.
const unlikely = 0.05

func logChoose(n, k int) float64 {
	logFactorial := func(k int) float64 {
		log, _ := math.Lgamma(float64(k + 1))
		return log
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

// signTest is the exact chance that tossed coins split at least as unevenly as a to b, either way round.
func signTest(a, b int) float64 {
	n, tail := a+b, 0.0
	for k := range min(a, b) + 1 {
		tail += math.Exp(logChoose(n, k) - float64(n)*math.Ln2)
	}
	return min(2*tail, 1)
}

// fisherTest is the exact chance that a of n and b of m are at least this unlike, if both have the same odds.
func fisherTest(a, n, b, m int) float64 {
	var below, above float64
	for k := max(0, a+b-m); k <= min(n, a+b); k++ {
		chance := math.Exp(logChoose(n, k) + logChoose(m, a+b-k) - logChoose(n+m, a+b))
		if k <= a {
			below += chance
		}
		if k >= a {
			above += chance
		}
	}
	return min(2*below, 2*above, 1)
}

// morePlayers is how many more it takes for a lead to be unlikely to be chance, if
// they vote in the same shares. It is zero if no playtest could have that many.
func morePlayers(ahead, behind, neither int) int {
	const most = 1000
	voted := ahead + behind + neither
	for more := 1; ahead > behind && more <= most; more++ {
		grown := float64(voted+more) / float64(voted)
		if signTest(int(float64(ahead)*grown), int(math.Round(float64(behind)*grown))) <= unlikely {
			return more
		}
	}
	return 0
}
