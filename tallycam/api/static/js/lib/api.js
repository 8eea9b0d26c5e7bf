// Calls to the server. A refusal becomes an error that carries the server's cause.

import { language, t } from "./words.js";

export class Refusal extends Error {
  /** With `dropLater`, it would be taken if the later play could be dropped. */
  constructor(cause, status, dropLater = false) {
    super(cause);
    this.status = status;
    this.dropLater = dropLater;
  }
}

/** The person was asked whether to go on, and said no. */
export class Declined extends Error {}

const UNAUTHORIZED = 401;
export const NOT_FOUND = 404;
export const STALE = 409;

/** Revoking the code also changes the certificate, and then nothing gets through to say so. */
export const SCAN_AGAIN =
  location.protocol === "https:" ? ` ${t("If this lasts, scan the QR code again.")}` : "";

async function call(method, path, body) {
  const raw = body === undefined || body instanceof FormData || body instanceof Blob;
  const headers = { "Accept-Language": language };
  if (!raw) headers["Content-Type"] = "application/json";
  const request = { method, headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(`/api${path}`, request).catch(() => {
    throw new Refusal(t("tallycam cannot be reached. Is it still running?") + SCAN_AGAIN);
  });
  // The code was revoked, and the page that the server now gives says to scan again.
  if (response.status === UNAUTHORIZED) location.reload();
  const type = response.headers.get("Content-Type") ?? "";
  const answer =
    response.status === 204
      ? null
      : await (type.includes("json") ? response.json() : response.blob());
  if (!response.ok)
    throw new Refusal(answer.error ?? response.statusText, response.status, answer.drop_later);
  return answer;
}

export const api = {
  get: (path) => call("GET", path),
  post: (path, body) => call("POST", path, body),
  put: (path, body) => call("PUT", path, body),
  patch: (path, body) => call("PATCH", path, body),
  delete: (path) => call("DELETE", path),
};

/** Multipart fields; empty ones are left out. */
export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields))
    if (value != null && value !== "") data.append(name, value);
  return data;
}
