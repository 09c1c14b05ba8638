// The server's side of a quiz. A conversation is opened by its key, and by nothing else.

const RETRY_DELAYS_MS = [500, 1500, 4000];
// What a proxy answers for a server that died. Like a dead connection, it leaves the outcome open.
const GATEWAY_ERRORS = [502, 504];
let latest = {};

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// `crypto.randomUUID` is missing on plain http, which is how a classroom may serve the page.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const choices = () => asJson("GET", "choices");
export const create = () => asJson("POST", "conversation");
export const show = (key) => asJson("GET", "conversation", { key });
export const remove = (key) => asJson("DELETE", "conversation", { key });
export const text = (key) => asJson("GET", "text", { key });
export const results = (key) => send("GET", "results", { key });

export function start(key, choice, body) {
  const headers = { "X-Quiz": encodeURIComponent(JSON.stringify({ ...choice, turn: newId() })) };
  return asJson("POST", "start", { key, headers, body });
}

/** `after` is the last turn that this tab has seen. */
export function reply(key, text, after) {
  // A reply that is sent again keeps its id, since the first may have counted unseen.
  const said = JSON.stringify([key, text, after]);
  if (latest.said !== said) latest = { said, turn: newId() };
  return asJson("POST", "reply", { key, body: JSON.stringify({ text, turn: latest.turn, after }) });
}

async function asJson(...request) {
  return JSON.parse(await (await send(...request)).text());
}

// Sending again is safe, since the server applies each turn id once.
async function send(method, path, { key = "", headers, body } = {}) {
  const options = { method, body, headers: { "X-Quiz-Key": key, ...headers } };
  for (const delay of [...RETRY_DELAYS_MS, null]) {
    try {
      const response = await fetch(`api/${path}`, options);
      if (!response.ok) throw await refusalIn(response);
      return await response.blob();
    } catch (error) {
      if (error instanceof Refusal && !GATEWAY_ERRORS.includes(error.status)) throw error;
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  throw new Refusal(0, "The server cannot be reached. Check your connection and try again.");
}

async function refusalIn(response) {
  const { error } = await response.json().catch(() => ({}));
  const unexplained = `The server could not answer (error ${response.status}). Try again.`;
  return new Refusal(response.status, error ?? unexplained);
}
