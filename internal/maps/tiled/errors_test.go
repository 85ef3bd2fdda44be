package tiled_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/coyote/coyote/internal/maps/editor"
	"github.com/coyote/coyote/internal/maps/tiled"
)

func TestErrorsGiveTheFileThePlaceAndTheRemedy(t *testing.T) {
	const csv, again = `encoding="csv"`, "save it again"
	zlib := pack(t, "zlib", make([]uint32, 6))
	usesTileset, usesTemplate := tmx(`<tileset firstgid="1" source="rock.tsx"/>`), xmlObjects(`<object id="7" template="a.tx"/>`)
	for name, c := range map[string]struct {
		files        files
		what, remedy string
	}{
		"empty":             {only(" \n"), "the file is empty", again},
		"lua":               {only("return {}"), "neither XML nor JSON", "save the map from Tiled"},
		"other json":        {only(`{"a":1}`), "not a Tiled map", "name a map"},
		"other xml":         {only(`<svg/>`), `"svg", not a Tiled map`, "use a map"},
		"xml tileset":       {only(xmlTiles), "a Tiled tileset, not a map", "name a map"},
		"json tileset":      {only(`{"tiles":[],"type":"tileset"}`), "a Tiled tileset, not a map", "name a map"},
		"isometric":         {only(strings.Replace(tmx(""), "orthogonal", "isometric", 1)), "the map is isometric", "change Orientation"},
		"no tile size":      {only(strings.Replace(tmx(""), `"16"`, `"0"`, 1)), "tiles are 0 x 16 px", "set a size"},
		"cut xml":           {only(strings.TrimSuffix(tmx("<layer>"), "\n</map>\n")), "cave:3: the file is cut short", again},
		"cut json":          {only(strings.TrimSuffix(jsonObjects(""), "\n}\n")), "cave:2: the file is cut short", again},
		"bad json":          {only(tmj(`"layers":[,]`)), "cave:2: invalid character ','", again},
		"word in json":      {only(jsonObjects(`{"x":"left"}`)), "Objects.X cannot be this string", again},
		"word in xml":       {only(xmlObjects(`<object x="left"/>`)), `cave:3: "left" is not`, again},
		"bad point":         {only(xmlObjects(`<object><polygon points="0,0 1;2"/></object>`)), `cave:3: the point "1;2"`, again},
		"missing tileset":   {only(usesTileset), "tileset maps/rock.tsx: file does not exist", "put it there"},
		"tileset too high":  {only(tmx(`<tileset source="../../rock.tsx"/>`)), "tileset ../rock.tsx", "root the fs.FS higher"},
		"cut tileset":       {files{"maps/cave": usesTileset, "maps/rock.tsx": "<tileset>\n<ti"}, "maps/rock.tsx:2: the file is cut short", again},
		"missing template":  {only(usesTemplate), `layer "Things": object 7: template maps/a.tx`, "put it there"},
		"template loop":     {files{"maps/cave": usesTemplate, "maps/a.tx": `<template><object template="a.tx"/></template>`}, "object 7: template maps/a.tx includes", "remove"},
		"few cells":         {only(xmlCells(csv, "1,1,1,1,1")), `layer "Walls": 5 cells, but 3 x 2 needs 6`, again},
		"many cells":        {only(jsonCells(`"data":[1,1,1,1,1,1,1]`)), `layer "Walls": more than the 6 cells`, again},
		"negative cell":     {only(xmlCells(csv, "1,1,1,1,-1,1")), `layer "Walls": cell 1, 1: "-1"`, again},
		"cell past 32 bits": {only(xmlCells(csv, "4294967296")), `cell 0, 0: "4294967296"`, again},
		"no tileset":        {only(tmx(`<layer width="2" height="1"><data encoding="csv">0,5</data></layer>`)), "cell 1, 0: gid 5 belongs to no tileset", "add its tileset"},
		"bad base64":        {only(xmlCells(`encoding="base64"`, "AAAA*AAA")), `layer "Walls": illegal base64 data at input byte 4`, again},
		"part of a cell":    {only(xmlCells(`encoding="base64"`, "AAAAAAAA")), "cell 1, 0: the data ends", again},
		"cut zlib":          {only(xmlCells(`encoding="base64" compression="zlib"`, zlib[:len(zlib)-4])), `layer "Walls": the zlib data is damaged`, again},
		"other compression": {only(xmlCells(`encoding="base64" compression="lz4"`, zlib)), `unknown compression "lz4"`, "Tile Layer Format"},
		"far chunk":         {only(xmlCells(csv, `<chunk x="625000" y="0" width="1" height="1">1</chunk>`)), "chunk at 625000, 0: it reaches 10000016", "within 10000000 px"},
		"huge object":       {only(xmlObjects(`<object id="7" width="1e300" height="1"><ellipse/></object>`)), "object 7: it reaches", "within 10000000 px"},
		"nan":               {only(xmlObjects(`<object id="7" rotation="NaN"/>`)), "object 7: a position, size or rotation is not a number", "set it again"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := c.files.read()
			says(t, err, "maps/cave", c.what, c.remedy)
		})
	}
}

func TestExcessIsRefusedInLittleMemory(t *testing.T) {
	bomb := func(compression string) files {
		return only(xmlCells(`encoding="base64" compression="`+compression+`"`, pack(t, compression, make([]uint32, 5_000_000))))
	}
	sized := func(width, height int) files {
		return only(tmx(fmt.Sprintf(`<layer width="%d" height="%d"><data encoding="csv">0</data></layer>`, width, height)))
	}
	polygon := `<object><polygon points="` + strings.Repeat("1,2 ", 10_000) + `"/></object>`
	var properties strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&properties, `<property name="p%d"/>`, i)
	}
	instances := xmlObjects(strings.Repeat(`<object template="a.tx"><properties><property name="own"/></properties></object>`, 5000))
	for name, c := range map[string]struct {
		files     files
		what      string
		megabytes uint64 // allocated in all
	}{
		"gzip":          {bomb("gzip"), "more than the 6 cells", 1},
		"zlib":          {bomb("zlib"), "more than the 6 cells", 1},
		"zstd":          {bomb("zstd"), "more than", 20},
		"at the limit":  {sized(8000, 4000), "1 cells, but", 1},
		"past it":       {sized(8000, 4001), "past 32000000", 1},
		"overflow":      {sized(1<<31-1, 1<<31-1), "past 32000000", 1},
		"xml groups":    {only(tmx(strings.Repeat("<group>", 5000))), "nested more than 100 deep", 1},
		"json groups":   {only(tmj(strings.Repeat(`"layers":[{`, 5000))), "nested more than 100 deep", 1},
		"xml objects":   {only(xmlObjects(strings.Repeat("<object/>", editor.MaxObjects+1))), "more than 200000 objects", 5},
		"json objects":  {only(jsonObjects(strings.Repeat("{},", editor.MaxObjects) + "{}")), "more than 200000 objects", 5},
		"json layers":   {only(tmj(`"layers":[` + strings.Repeat("{},", 10_000) + "{}]")), "more than 10000 layers", 1},
		"shared shape":  {files{"maps/cave": instances, "maps/a.tx": "<template>" + polygon + "</template>"}, "each use of a tile or template", 100},
		"shared labels": {files{"maps/cave": instances, "maps/a.tx": "<template><object><properties>" + properties.String() + "</properties></object></template>"}, "each use of a tile or template", 140},
		"shared tile": {only(tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><objectgroup>` + polygon + `</objectgroup></tile></tileset>
			<objectgroup>` + strings.Repeat(`<object gid="1"/>`, 5000) + `</objectgroup>`)), "each use of a tile or template", 100},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			fsys := c.files.fs()
			runtime.ReadMemStats(&before)
			_, err := tiled.Read(fsys, "maps/cave", fsys["maps/cave"].Data, editor.Options{})
			runtime.ReadMemStats(&after)
			says(t, err, "maps/cave", c.what)
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used >= c.megabytes {
				t.Errorf("allocated %d MB, want under %d", used, c.megabytes)
			}
		})
	}
}
