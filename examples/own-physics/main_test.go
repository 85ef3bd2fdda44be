package main

func Example() {
	main()
	// Output:
	// jump from ground, 50ms late
	// made it across: true
}
