// Talking to the cabinet. The phone makes up its own key, and sends it with the link's secret to pair.

const STORED_KEY = "facecade-staff-key";
const PHRASES = { 413: "too_large", 429: "too_many" };

export class Refusal extends Error {
  constructor(status, { phrase = PHRASES[status] ?? "failed", cause = "" } = {}) {
    super(phrase, { cause });
    this.status = status;
  }
}

export async function request(path, body, key = localStorage.getItem(STORED_KEY)) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${key}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const answer = await response.json().catch(() => undefined);
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

// A link that is opened twice must not cost its own phone the key that it has.
export async function pair(secret) {
  const key = Array.from(crypto.getRandomValues(new Uint32Array(8)), (it) => it.toString(16).padStart(8, "0")).join("");
  await request("/pair", { secret }, key);
  localStorage.setItem(STORED_KEY, key);
}

export const hasKey = () => STORED_KEY in localStorage;
