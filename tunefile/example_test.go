package tunefile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/coyote/coyote"
	"github.com/coyote/coyote/collide"
	"github.com/coyote/coyote/tunefile"
)

func ExampleParse() {
	tuning, err := tunefile.Parse("hero.toml", []byte("[jump]\ncoyote = '0.08s'"))
	fmt.Println(tuning.Jump.Coyote, err)

	_, err = tunefile.Parse("hero.toml", []byte("[jump]\ncyote = '0.08s'"))
	fmt.Println(err)
	// Output:
	// 80ms <nil>
	// hero.toml:2: there is no setting "jump.cyote"; the nearest is jump.coyote
}

func ExampleWatch() {
	hero, err := coyote.New(coyote.DefaultTuning(), collide.Vec{})
	if err != nil {
		log.Fatal(err)
	}
	file, err := tunefile.Watch("testdata/v1.toml")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()

	// Each tick:
	tuning, changed, err := file.Poll()
	if changed {
		err = hero.SetTuning(tuning)
	}
	if err != nil {
		log.Println(err) // the last good tuning stays in force
	}

	fmt.Println(hero.Tuning().Jump.Height)
	// Output: 64
}

func ExampleLoad() {
	tuning, err := tunefile.Load("testdata/v1.toml")
	fmt.Println(tuning.Jump.Height, err)
	// Output: 64 <nil>
}

// A game with 32 px tiles writes its first tuning file at that size.
func ExampleSave() {
	dir, err := os.MkdirTemp("", "tunefile")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "hero.toml")

	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := tunefile.Save(path, coyote.DefaultTuning().Scale(2)); err != nil {
			log.Print(err)
		}
	}

	tuning, err := tunefile.Load(path)
	fmt.Println(tuning.Jump.Height, err)
	// Output: 112 <nil>
}
