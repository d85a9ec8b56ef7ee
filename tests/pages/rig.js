/** A page's surroundings with no browser: a document, timers that a test moves, and a table that answers when told. */
import { afterEach, beforeEach, mock } from "node:test";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

const { setImmediate } = globalThis;
GlobalRegistrator.register({ url: "http://table.test/" });

let loads = 0;

/** A module of the pages, by its path. Each call runs it afresh, as a reload does, but not the modules that it imports. */
export function load(path) {
  loads += 1;
  return import(`../../controller/buzzboard/web/pages/${path}?load=${loads}`);
}

/** Lets every promise go as far as it can. */
export function settled() {
  return new Promise((done) => setImmediate(done));
}

export async function pass(ms) {
  mock.timers.tick(ms);
  await settled();
}

/** What the page has asked, in order. Each waits for its `answer`, `refuse` or `lose`. */
export const requests = [];

globalThis.fetch = (path, { body, headers, signal }) =>
  new Promise((resolve, reject) => {
    const respond = (status, json) => {
      resolve({ ok: status === 200, status, headers: new Headers(), json: async () => json });
      return settled();
    };
    signal.addEventListener("abort", reject);
    requests.push({
      path,
      body: body && JSON.parse(body),
      token: headers?.Authorization.replace("Bearer ", ""),
      respond,
      answer: (json = {}) => respond(200, json),
      refuse: (status, code, plain = code) => respond(status, { error: { code, plain } }),
      lose() {
        reject(new TypeError("Failed to fetch"));
        return settled();
      },
    });
  });

/** The words of the page's notice, if it shows one. */
export function toast() {
  return document.querySelector(".toast:not([hidden])")?.textContent ?? "";
}

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  localStorage.clear();
  document.body.textContent = "";
  requests.length = 0;
});

afterEach(() => mock.timers.reset());
