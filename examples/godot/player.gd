# A simulated player for Godot 3: it falls, presses 50 ms before it lands, then jumps.
# Run it with: godot3-server --fixed-fps 60 -s player.gd
extends SceneTree

class Player extends KinematicBody2D:
	var velocity = Vector2()
	var tick = 0

	var log_time = 0.0

	func log_press(delta, on_floor, pressed, jumped):
		if log_time == 0.0:
			print("time,on_floor,pressed,jumped,x,y")
		log_time += delta
		print("%.4f,%d,%d,%d,%.1f,%.1f" % [log_time, int(on_floor), int(pressed), int(jumped), global_position.x, global_position.y])

	func _physics_process(delta):
		tick += 1
		var pressed = tick == 28 or tick == 60
		var jumped = pressed and is_on_floor()
		log_press(delta, is_on_floor(), pressed, jumped)
		velocity.y = -420 if jumped else velocity.y + 980 * delta
		velocity = move_and_slide(velocity, Vector2.UP)
		if tick == 90:
			get_tree().quit()

func _initialize():
	add_box(StaticBody2D.new(), 143)
	add_box(Player.new(), 0)

func add_box(body, y):
	var box = CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	body.add_child(box)
	body.position.y = y
	root.add_child(body)
