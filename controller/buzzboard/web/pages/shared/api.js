/** Requests to the server, with this browser's token. */
/** @import { Failure, Server } from "#server" */
import { kept, toast } from "./dom.js";

const TIMEOUT_MS = 4000;
/** A Pi needs some seconds to read a workbook. */
const FILE_TIMEOUT_MS = 60000;

export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Fires "change" when this browser gains or loses its token. */
export const pairing = new EventTarget();

export function paired() {
  return kept.get("token") !== "";
}

/** @param {string} token */
export function setToken(token) {
  kept.set("token", token);
  pairing.dispatchEvent(new Event("change"));
}

function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token) {
    history.replaceState(null, "", location.pathname + location.search);
    setToken(token);
  }
}
takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);

/** Not `crypto.randomUUID`, which a page on plain HTTP lacks. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/**
 * The answer is taken on trust: `get` and `post` give it their route's type.
 * @template Answer @param {string} path @param {RequestInit} options
 * @param {boolean} [slow] a file goes one way or the other
 * @returns {Promise<Answer>}
 */
async function request(path, options, slow) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), slow ? FILE_TIMEOUT_MS : TIMEOUT_MS);
  let response;
  let answer;
  try {
    response = await fetch(path, { ...options, signal: abort.signal });
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    throw new ApiError("no_answer", "No answer from the table. Check whether that was entered once it is back.", 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  if (response.status === 401 && paired()) setToken("");
  const { error } = /** @type {Failure} */ (answer);
  throw new ApiError(error.code, error.message, response.status);
}

/**
 * @template {keyof Server["get"]} Route
 * @param {Route} route
 * @param {Server["get"][Route]["parameters"]} [parameters] each fills its `{name}` in the route, or joins the query
 * @returns {Promise<Server["get"][Route]["gives"]>}
 */
export function get(route, parameters) {
  /** @type {string} */
  let path = route;
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters ?? {})) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
    else query.set(name, String(value));
  }
  return request(String(query) ? `${path}?${query}` : path, {});
}

/**
 * @template {keyof Server["post"]} Route
 * @param {Route} route
 * @param {Server["post"][Route]["takes"]} body
 * @returns {Promise<Server["post"][Route]["gives"]>}
 */
export function post(route, body) {
  const headers = { Authorization: `Bearer ${kept.get("token")}` };
  const file = body instanceof Blob;
  return request(
    route,
    { method: "POST", headers, body: file ? body : JSON.stringify(body) },
    file || route === "/api/backup",
  );
}

/** The ids of the commands that await their answers, by what they say. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * Post a command, and again if no answer comes: its id makes the resend harmless. The same command, sent again by a
 * user who is tired of waiting, takes the same id. One that may be meant twice brings its own.
 * @template {"/api/commands" | "/api/inspection" | "/api/tournament"} Route
 * @param {Route} route
 * @param {Server["post"][Route]["takes"]} body
 */
export async function command(route, body) {
  const words = route + JSON.stringify(body);
  const id = unanswered.get(words) ?? randomId();
  const once = { id, ...body };
  unanswered.set(words, id);
  try {
    return await post(route, once);
  } catch (error) {
    if (error instanceof ApiError && error.code === "no_answer") return await post(route, once);
    throw error;
  } finally {
    unanswered.delete(words);
  }
}

/**
 * The answer, or null once the user has been told why not.
 * @template Answer @param {Promise<Answer>} asked
 */
export async function orToast(asked) {
  try {
    return await asked;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
    return null;
  }
}
