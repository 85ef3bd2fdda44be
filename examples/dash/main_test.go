package main

func Example() {
	main()
	// Output:
	// tick 42: dashes from x=129
	// tick 66: lands at x=245
	// tick 98: is hit at x=325
	// tick 124: lands at x=271
}
