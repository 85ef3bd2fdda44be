package main

func Example() {
	main()
	// Output:
	// peer 0: 6 rollbacks, lift at y=-27.0, cracked tile gone: true
	// peer 1: 4 rollbacks, lift at y=-27.0, cracked tile gone: true
	// the peers agree: true
	// with a game with no delay too: true
	// and so does one who joins late: true
}
