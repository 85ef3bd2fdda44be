package main

import (
	"testing"

	"github.com/coyote/coyote/internal/repotest/browsertest"
)

// The page's Run is given a server of the test's own, which answers when it is told to.
func TestARunSurvivesASecondTabAFullStoreAndAChangeOfLevel(t *testing.T) {
	link, _, _ := hosting(t, playtesting(t.TempDir(), levelFile(t, corridor)))
	ctx := browsertest.Open(t, link+"load.css")
	const prelude = `
		const { Run } = await import("./tester-run.js");
		localStorage.clear();
		const soon = () => new Promise((done) => setTimeout(done, 50));
		let size = 0, answer = Promise.resolve();
		window.fetch = async (url, { body }) => { await answer; return Response.json({ size: size += body.size }); };`
	for name, c := range map[string]struct{ script, want string }{
		"a tab that was taken over sends no more": {`
			let release, takenOver;
			answer = new Promise((done) => { release = done; });
			const told = new Promise((done) => { takenOver = done; });
			const run = new Run("a", takenOver);
			run.add(new Uint8Array(3));
			const sending = run.send();
			document.body.appendChild(document.createElement("iframe")).contentWindow.localStorage.setItem(run.key + " tab", "other");
			await told;
			release();
			await sending;
			await run.send();
			return "sent " + size;`, "sent 0"},
		"a run whose start was not kept begins anew": {`
			const run = new Run("a", () => {});
			run.note({ screen: "play" });
			const again = new Run("a", () => {}).progress;
			return again.screen + " " + (again.secret === run.progress.secret);`, "welcome false"},
		"what an earlier level left is sent": {`
			const old = new Run("a", () => {});
			old.note({ screen: "thanks" });
			old.add(new Uint8Array(5));
			new Run("b", () => {}).sendEarlier();
			for (let tries = 0; size === 0 && tries < 200; tries++) await soon();
			return "sent " + size;`, "sent 5"},
	} {
		if got := browsertest.Eval[string](ctx, t, "(async () => {"+prelude+c.script+"})()"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
