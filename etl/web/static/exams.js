// The matrix, the import, live runs and the review screen.
import { call, pause, request } from "/static/console.js";

const byId = (id) => document.getElementById(id);

// Pictures are pages in the order of their names, with 2 before 10.
function withFiles(input, form = new FormData()) {
  const inOrder = [...input.files].sort((a, b) => a.name.localeCompare(b.name, "vi", { numeric: true }));
  form.delete("file");
  for (const file of inOrder) form.append("file", file);
  return form;
}

for (const matrix of document.querySelectorAll(".matrix")) {
  matrix.addEventListener("click", async ({ target }) => {
    if (!target.matches("button")) return;
    if (await call("POST", "/crawls", { target: matrix.dataset.target, cell: target.value })) location.assign("/exams/runs");
  });
}

byId("import")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const started = await call("POST", "/exams", withFiles(form.file, new FormData(form)));
  while (started) {
    const record = await call("GET", `/imports/${started.id}`);
    if (record?.id) return location.assign(`/exams/papers/${record.id}`);
    if (record?.faults.length) Object.assign(byId("fault"), { textContent: record.faults.join(" "), hidden: false });
    if (!record || record.faults.length) break;
    await pause(0.3);
  }
  form.ariaBusy = null;
});

async function followRuns() {
  while (byId("live")?.hasAttribute("data-running")) {
    await pause(1);
    const page = await fetch(location.href).then((reply) => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
    if (!fresh) continue;
    const opened = [...byId("live").querySelectorAll("details")].map((details) => details.open);
    fresh.querySelectorAll("details").forEach((details, index) => (details.open = opened[index]));
    byId("live").replaceWith(fresh);
  }
}
followRuns();

async function showSource(source, form) {
  const path = `/problems/${source.dataset.problem}`;
  const [status, input] = source.querySelectorAll("[role=status], input");
  const reply = await request("POST", `${path}/source`, form);
  const answer = await reply.json();
  status.hidden = input.hidden = reply.ok;
  if (!reply.ok) status.textContent = `${answer.error.message} (${answer.error.detail})`;
  for (const number of answer.pages ?? []) {
    source.append(Object.assign(new Image(), { src: `/api/v1${path}/pages/${number}.jpg`, alt: number }));
  }
}

if (byId("source")?.hasAttribute("data-fetch")) showSource(byId("source"));
byId("source")?.addEventListener("change", ({ target }) => showSource(byId("source"), withFiles(target)));

byId("decide")?.addEventListener("submit", (event) => event.preventDefault());
byId("decide")?.addEventListener("click", async ({ target, currentTarget: form }) => {
  if (!target.matches("button")) return;
  const values = { ...Object.fromEntries(new FormData(form)), statement_checked: Boolean(form.statement_checked?.checked) };
  if (await call("POST", `/problems/${form.dataset.problem}/${target.value}`, values)) location.assign(form.dataset.then);
});
