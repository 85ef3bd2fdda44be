package main

func Example() {
	main()
	// Output:
	// the crate is on the lift: true
	// the crate rode up 80 px, and the hero on it is 96 px up
}
