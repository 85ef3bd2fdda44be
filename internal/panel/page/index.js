// The stand-alone page: the panel, talking to a game over HTTP.
import { mount } from "./panel.js";

mount(document.body.appendChild(document.createElement("main")), async (route, body) => {
  const response = await fetch(`call/${route}`, { method: "POST", body, signal: AbortSignal.timeout(10_000) });
  const text = await response.text();
  if (!response.ok) throw new Error(text.trim());
  return text;
});
