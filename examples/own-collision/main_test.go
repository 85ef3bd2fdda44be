package main

func Example() {
	main()
	// Output:
	// jump from ground, 50ms late
	// lands at x=176
	// stops at x=218, on a wall: true
}
