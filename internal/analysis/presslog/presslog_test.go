package presslog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coyote/coyote/internal/analysis/presslog"
)

const head = "time,on_floor,pressed,jumped\n"
const clean = head + "0.01,1,0,0\n0.02,0,1,0\n"

func read(text string) (rows []presslog.Row, err error) {
	_, err = presslog.Read("log", strings.NewReader(text), func(r presslog.Row) { rows = append(rows, r) })
	return rows, err
}

func TestLogsReadTheSameHoweverSaved(t *testing.T) {
	want, _ := read(clean)
	for _, text := range []string{
		strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(clean),
		"\ufeff" + strings.NewReplacer(",", "\t", "\n", "\r").Replace(clean),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"Engine v1\nJumped,x,On Floor,TIME,pressed\nfalse,a,True,0.01,0\n\n,,,,\n0,b,0,0.02,TRUE",
		clean + "0.03,1",
	} {
		if got, err := read(text); err != nil || len(got) != 2 || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestMessagesAreLeftOutWithAWarning(t *testing.T) {
	const last = "0.03,0,0,0\n"
	for text, want := range map[string]string{
		"(1, 0, 0)\n" + last:                    "not rows: 1, from line 4",
		"[0, 1, 2, 3]\n" + last:                 "not rows: 1, from line 4",
		"keys, doors: [0, 1, 1, 0, 1]\n" + last: "not rows: 1, from line 4",
		"(1, 0, 0, 1)\n" + last:                 "not rows: 1, from line 4",
		"lives: 3, 1, 0, 0\n" + last:            "not rows: 1, from line 4",
		"42\n" + last:                           "not rows: 1, from line 4",
		last + "0.0":                            "line 5, the last row, which is cut short",
		"True\n" + last:                         "not rows: 1, from line 4",
		`Node not found: "Door"` + "\n" + last:  "not rows: 1, from line 4",
		last + "0.04,1Crashed\nBacktrace:\n[1]": "line 5, the last row, which is cut short",
	} {
		rows := 0
		warning, err := presslog.Read("log", strings.NewReader(clean+text), func(presslog.Row) { rows++ })
		if err != nil || rows != 3 || !strings.Contains(warning, want) {
			t.Errorf("%q: got %d rows, %q, %v", text, rows, warning, err)
		}
	}
}

func TestRepeatedHeaderStartsANewRun(t *testing.T) {
	for text, want := range map[string]string{
		clean + clean:                                                         "-p|-p",
		clean + "\ufeff" + clean:                                              "-p|-p",
		clean + head + head + "5,1,0,0\n" + head:                              "-p|-",
		clean + "0.03,1\nCrashed\n" + clean:                                   "-p|-p",
		clean + "Pressed,Time,Jumped,On floor\n1,0.01,0,0\n":                  "-p|p",
		head + "0.01,1,0,0\n" + clean:                                         "-|-p",
		head + "0.01,1,0,0\n" + head + "0.02,0,1,0\n" + head + "0.03,0,0,0\n": "-p-",
	} {
		rows, err := read(text)
		var got []byte
		for _, row := range rows {
			if row.Restart {
				got = append(got, '|')
			}
			got = append(got, map[bool]byte{false: '-', true: 'p'}[row.Pressed])
		}
		if err != nil || string(got) != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestBadLogsGetTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"time,on_floor,pressed\n":             "log:1: there is no column jumped",
		clean + "0.01,0,0,0\n":                "log:4: time runs backwards",
		clean + "0.03,1\nhello\n0.04,1,0,0\n": "log:4: the row ends before its pressed",
		clean + "0.03,\"1,0,0\n0.04,1,0,0\n":  "log:4: a quote is not closed",
		clean + "soon,1,0,0\n":                `log:4: time is "soon"`,
		clean + "0.03,2,0,0\n":                `log:4: on_floor is "2"`,
		head + "0,1,0,0\n17,1,0,0\n":          "log:3: time moves by 17",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add(clean + clean)
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := read(text)
		for i := 1; i < len(rows); i++ {
			if rows[i].Time < rows[i-1].Time && !rows[i].Restart {
				t.Fatalf("row %d goes back in time", i)
			}
		}
	})
}
