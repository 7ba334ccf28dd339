// Sends forms and buttons that have `data-api` to the API. Whatever comes back is shown as text.

export function request(method, path, body) {
  const headers = { "X-CSRF-Token": document.querySelector("meta[name=csrf]").content };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  return fetch("/api/v1" + path, { method, headers, body });
}

// The reply's JSON, or null after the fault has been shown.
export async function call(method, path, body) {
  const fault = document.getElementById("fault");
  fault.hidden = true;
  try {
    const reply = await request(method, path, body);
    const answer = await reply.json();
    if (reply.ok) return answer;
    fault.textContent = `${answer.error.message} (${answer.error.detail})`;
  } catch {
    fault.textContent = document.body.dataset.offline;
  }
  fault.hidden = false;
  return null;
}

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

function valuesOf(form) {
  const values = {};
  for (const input of form.querySelectorAll("[name]")) {
    if (input.type !== "checkbox") values[input.name] = input.value;
    else (values[input.name] ??= []).push(...(input.checked ? [input.value] : []));
  }
  return values;
}

async function act(element, body) {
  const { api, ask, then, show } = element.dataset;
  if (element.ariaBusy || (ask && !confirm(ask))) return;
  element.ariaBusy = "true";
  const answer = await call(...api.split(" "), body);
  element.ariaBusy = null;
  if (!answer) return;
  if (show) {
    const lines = answer.results?.map((found) => `${found.ok ? "✓" : "✗"} ${found.check}: ${found.finding}`);
    Object.assign(document.getElementById(show), { textContent: answer.token ?? lines.join("\n"), hidden: false });
  } else if (then) location.assign(then.replace("{id}", answer.id));
  else location.reload();
}

// Such forms have method="dialog", so one sent before this script loads puts nothing in the address.
document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  act(event.target, valuesOf(event.target));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-api]");
  if (button) act(button, JSON.parse(button.dataset.body ?? "null"));
});

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.upload) return;
  const form = new FormData();
  form.append("file", target.files[0]);
  target.value = "";
  if (await call("POST", target.dataset.upload, form)) location.reload();
});

async function followProgress(card) {
  for (;;) {
    await pause(1);
    const record = await request("GET", `${card.dataset.watch}?pages=false`).then((reply) => reply.json(), () => null);
    if (record && (!record.working || record.status !== card.dataset.status)) return location.reload();
    if (record) Object.assign(card.querySelector("progress"), { max: record.jobs, value: record.jobs_done });
  }
}

document.querySelectorAll("[data-watch]").forEach(followProgress);
