package main

func Example() {
	main()
	// Output:
	// no press: 102 px
	// a tap just before the spring: 102 px
	// a tap just after it: 102 px
}
