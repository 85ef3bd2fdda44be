// The stand-alone page: the panel, talking to a game over HTTP.
import { mount } from "./panel.js";

const pollTimeout = 10_000; // ms; a network that has gone never says so

mount(document.body.appendChild(document.createElement("main")), async (route, body) => {
  // Only a poll gives up: a game stopped in a debugger still carries out a change when it goes on.
  const signal = route === "poll" ? AbortSignal.timeout(pollTimeout) : null;
  let response, text;
  try {
    response = await fetch(`call/${route}`, { method: "POST", body, signal });
    text = await response.text();
  } catch (cause) {
    if (signal?.aborted) throw cause;
    throw new Error("The game did not answer. Check that it is running, and try again.", { cause });
  }
  if (!response.ok) throw new Error(text.trim());
  return text;
});
