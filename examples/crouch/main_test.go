package main

func Example() {
	main()
	// Output:
	// tick 9: too tall at x=42
	// tick 20: crouches
	// tick 40: lets go of down at x=67, crouched: true
	// tick 83: stands up at x=121
}
