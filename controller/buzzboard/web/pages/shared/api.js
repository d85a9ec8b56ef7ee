/** Requests to the server, with this browser's token. */
/** @import { Server } from "#server" */
import { toast } from "./dom.js";
import { ApiError, asApiError, request } from "./request.js";
import { withToken } from "./token.js";

export { paired, pairing } from "./token.js";
export { ApiError, asApiError };

/** Not `crypto.randomUUID`, which a page on plain HTTP lacks. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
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
  for (const [name, value] of Object.entries(parameters || {})) {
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
  const file = body instanceof Blob;
  const options = { method: "POST", body: file ? body : JSON.stringify(body) };
  if (route === "/api/pair") return request(route, options); // Its 401 is about the code, not the token.
  const slow = file || route === "/api/backup" || route.startsWith("/api/settings");
  return withToken((headers) => request(route, { ...options, headers }, slow));
}

/**
 * For what only a paired browser may read.
 * @template {keyof Server["get"]} Route
 * @param {Route} route
 * @returns {Promise<Server["get"][Route]["gives"]>}
 */
export function getPaired(route) {
  return withToken((headers) => request(route, { headers }));
}

/** The ids of the commands that await their answers, by what they say. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * Post a command, and again if no answer comes: its id makes the resend harmless. The same command, sent again by a
 * user who is tired of waiting, takes the same id. One that may be meant twice brings its own.
 * @template {"/api/commands" | "/api/inspection" | "/api/rules" | "/api/teams" | "/api/tournament"} Route
 * @param {Route} route
 * @param {Server["post"][Route]["takes"]} body
 */
export async function command(route, body) {
  const key = route + JSON.stringify(body);
  const id = unanswered.get(key) || randomId();
  const withId = { id, ...body };
  unanswered.set(key, id);
  try {
    return await post(route, withId);
  } catch (error) {
    if (error instanceof ApiError && error.code === "no_answer") return await post(route, withId);
    throw error;
  } finally {
    unanswered.delete(key);
  }
}

/**
 * The answer, or null once the user has been told why not.
 * @template Answer @param {Promise<Answer>} request
 */
export function orToast(request) {
  return request.catch((error) => {
    toast(asApiError(error).message);
    return null;
  });
}
