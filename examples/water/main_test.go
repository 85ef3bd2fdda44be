package main

func Example() {
	main()
	// Output:
	// after a second in air, x is 0 and it falls at 420 px/s
	// after a second in wind, x is -50 and it falls at 420 px/s
	// after a second in water, x is 0 and it falls at 60 px/s
}
