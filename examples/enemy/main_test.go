package main

func Example() {
	main()
	// Output:
	// it walks from 55 to 137
	// it sees through the wall: false
	// it sees a hero in the open: true
	// a stomp with jump held false bounces 24 px
	// a stomp with jump held true bounces 64 px
}
