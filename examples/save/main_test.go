package main

func Example() {
	main()
	// Output:
	// lives: 3 checkpoint: {72 16}
	// both go on alike: true
}
