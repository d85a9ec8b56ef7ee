/** Requests to the server, with this browser's token. */
/** @import { Json } from "./types.js" */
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

/** @param {string} path @param {RequestInit} options @returns {Promise<Json>} */
async function request(path, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), options.body instanceof Blob ? FILE_TIMEOUT_MS : TIMEOUT_MS);
  let response;
  let answer;
  try {
    response = await fetch(path, { ...options, signal: abort.signal });
    answer = await response.json();
  } catch {
    throw new ApiError("no_answer", "No answer from the table. Check whether that was entered once it is back.", 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  if (response.status === 401 && paired()) setToken("");
  throw new ApiError(answer.error.code, answer.error.message, response.status);
}

/** @param {string} path */
export function get(path) {
  return request(path, {});
}

/** @param {string} path @param {Json | Blob} [body] */
export function post(path, body = {}) {
  const headers = { Authorization: `Bearer ${kept.get("token")}` };
  const file = body instanceof Blob;
  return request(path, { method: "POST", headers, body: file ? body : JSON.stringify(body) });
}

/** Post a command, and again if no answer comes: its id makes the resend harmless. @param {string} path @param {Json} body */
export async function command(path, body) {
  const once = { ...body, id: randomId() };
  try {
    return await post(path, once);
  } catch (error) {
    if (error instanceof ApiError && error.code === "no_answer") return post(path, once);
    throw error;
  }
}

/** The answer, or null once the user has been told why not. @param {Promise<Json>} asked */
export async function orToast(asked) {
  try {
    return await asked;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
    return null;
  }
}
