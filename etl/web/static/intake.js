// The drop zone: one live row for each file.
import { call, pause, request } from "./console.js";

const words = JSON.parse(document.getElementById("words").textContent);
const [drop, picker, direction, rows] = ["drop", "files", "direction", "rows"].map((id) => document.getElementById(id));
const english = document.documentElement.lang === "en";
const TRY_AGAIN = [409, 502, 503, 504];
const AT_ONCE = 3;
const waiting = [];
const followed = new Map();
let sending = 0;

const say = (text) => words[text] ?? text;

function show(row, state, kind, detail = "") {
  Object.assign(row.querySelector(".state"), { textContent: say(state), className: `state pill ${kind}` });
  row.querySelector(".detail").textContent = detail;
  row.className = kind;
}

function showRecord(row, record, duplicate) {
  const { number, subject } = record.fields;
  const detail = [number.value, subject.value, ...record.warnings.map(say)].filter(Boolean).join(" · ");
  show(row, duplicate ? "Đã có trong kho" : record.status_label, duplicate ? "warn" : record.status, detail);
  if (record.warnings.length) row.className = "warn";
  row.querySelector(".name").href = `/documents/${record.id}`;
  const [hurry, review] = [".hurry", ".to-review"].map((name) => row.querySelector(name));
  if (hurry) {
    hurry.hidden = record.status !== "processing";
    hurry.onclick = () => call("POST", `/documents/${record.id}/hurry`);
    Object.assign(review, { hidden: record.status !== "pending_review", href: `/documents/${record.id}/review` });
  }
  if (record.status === "processing" && !duplicate) followed.set(row, record.id);
  else followed.delete(row);
}

async function send(file, row, chosen) {
  if (file.size > drop.dataset.maxMegabytes * 2 ** 20) {
    return show(row, "Không nhận", "rejected", `${say("Tệp quá lớn")}: > ${+drop.dataset.maxMegabytes} MB`);
  }
  const form = new FormData();
  form.append("direction", chosen);
  form.append("file", file);
  for (let wait = 1; ; wait = Math.min(2 * wait, 30)) {
    // A folder, or a file that has since been moved, fails like a network drop but would never get better.
    if (!(await file.slice(0, 1).arrayBuffer().catch(() => null))) return show(row, "Không nhận", "rejected", say("Không đọc được tệp"));
    show(row, "Đang gửi", "processing");
    const reply = await request("POST", "/documents", form).catch(() => null);
    const record = reply && !TRY_AGAIN.includes(reply.status) && (await reply.json().catch(() => null));
    if (record?.error) return show(row, "Không nhận", "rejected", english ? record.error.detail : record.error.message);
    if (record) return showRecord(row, record, record.outcome === "duplicate");
    show(row, "Mất kết nối, đang thử lại", "warn");
    await pause(wait);
  }
}

async function sendWaiting() {
  if (sending >= AT_ONCE) return;
  for (sending++; waiting.length; ) await send(...waiting.shift());
  sending--;
}

function take(files) {
  for (const file of files) {
    const row = document.getElementById("row").content.firstElementChild.cloneNode(true);
    row.querySelector(".name").textContent = file.name;
    show(row, "Chờ gửi", "");
    rows.append(row);
    waiting.push([file, row, direction.value]);
    sendWaiting();
  }
}

function takeChosen() {
  take([...picker.files]);
  picker.value = "";
}

picker.addEventListener("change", takeChosen);
takeChosen(); // what was chosen before this script had loaded
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", name === "dragover");
    if (name === "drop") take(event.dataTransfer.files);
  });
}
direction.addEventListener("change", () => call("PUT", "/me/direction", { direction: direction.value }));
addEventListener("beforeunload", (event) => sending && event.preventDefault());

for (;;) {
  await pause(0.4);
  for (const [row, id] of [...followed].slice(0, 12)) {
    const reply = await request("GET", `/documents/${id}?pages=false`).catch(() => null);
    followed.delete(row); // to the back of the line, if it is still being read
    if (reply?.ok) showRecord(row, await reply.json(), false);
    else if (reply?.status !== 404) followed.set(row, id);
  }
}
