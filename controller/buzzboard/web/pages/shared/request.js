/** One request to the server, and its failure in plain words. */
/** @import { Failure } from "#server" */
import { formInUse, inPlainWords } from "./complaints.js";

const TIMEOUT_MS = 4000;
/** A Pi needs some seconds to read a workbook. */
const FILE_TIMEOUT_MS = 60000;

/** Its message is fit to be shown. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * The answer is taken on trust: `get` and `post` give it their route's type.
 * @template Answer @param {string} path @param {RequestInit} options
 * @param {boolean} [slow] a file goes one way or the other, or a device must answer
 * @returns {Promise<Answer>}
 */
export async function request(path, options, slow) {
  const form = formInUse();
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), slow ? FILE_TIMEOUT_MS : TIMEOUT_MS);
  let response;
  let answer;
  try {
    response = await fetch(path, { ...options, signal: abort.signal });
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    const mayBeEntered = options.method === "POST" && path !== "/api/preview";
    const advice = mayBeEntered ? " Check whether that was entered once it is back." : "";
    throw new ApiError("no_answer", `No answer from the table.${advice}`, 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const { error } = /** @type {Failure} */ (answer);
  throw new ApiError(error.code, inPlainWords(error, form), response.status);
}
