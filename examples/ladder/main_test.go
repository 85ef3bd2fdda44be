package main

func Example() {
	main()
	// Output:
	// holds up   x=0   y=-64 climbing=false on floor=true
	// holds down x=0   y=-34 climbing=true  on floor=false
	// waits      x=0   y=-34 climbing=true  on floor=false
	// jump from ground
	// jumps      x=0   y=-40 climbing=false on floor=false
	// flies      x=143 y=0   climbing=false on floor=true
}
