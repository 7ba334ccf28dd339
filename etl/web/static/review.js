// Đối chiếu: the fields beside the scan.
import { call } from "./console.js";

const form = document.getElementById("review");
const loupe = document.getElementById("loupe");
const path = `/documents/${form.dataset.document}`;
const spot = document.createElementNS("http://www.w3.org/2000/svg", "rect");
const changed = (input) => input.value !== input.defaultValue;
let saving = false;
spot.setAttribute("class", "spot");

async function showSpot(input) {
  const pen = loupe.getContext("2d");
  const sheet = document.getElementById(`sheet-${input.dataset.page}`);
  pen.clearRect(0, 0, loupe.width, loupe.height);
  spot.remove();
  if (!sheet || !input.dataset.box) {
    Object.assign(pen, { font: "30px system-ui, sans-serif", fillStyle: "#667", textAlign: "center" });
    return pen.fillText(loupe.dataset.nothing, loupe.width / 2, loupe.height / 2);
  }
  const [left, top, right, bottom] = input.dataset.box.split(" ").map(Number);
  const picture = Object.assign(sheet.querySelector("img"), { loading: "eager" });
  await picture.decode().catch(() => {});
  if (document.activeElement !== input || !picture.naturalWidth) return;
  const { naturalWidth: width, naturalHeight: height } = picture;
  const scale = Math.min(loupe.width / ((right - left + 0.14) * width), loupe.height / ((bottom - top + 0.015) * height), 3);
  const [x, y] = [loupe.width - (left + right) * width * scale, loupe.height - (top + bottom) * height * scale];
  pen.drawImage(picture, x / 2, y / 2, width * scale, height * scale);
  const outline = { x: left - 0.005, y: top - 0.003, width: right - left + 0.01, height: bottom - top + 0.006 };
  for (const [name, value] of Object.entries(outline)) spot.setAttribute(name, value);
  sheet.querySelector("svg").append(spot);
  const pages = sheet.parentElement;
  pages.scrollTo({ top: sheet.offsetTop + top * sheet.offsetHeight - pages.clientHeight / 3 });
}

// Registering confirms every field as it is shown, whatever the machine has proposed since.
function edits(all) {
  const entries = (selector, key, every) =>
    Object.fromEntries([...form.querySelectorAll(selector)].filter((input) => every || changed(input)).map((input) => [input.dataset[key], input.value]));
  const { summary, direction, collection } = form.elements;
  return {
    version: +form.dataset.version,
    fields: entries("[data-field]", "field", all),
    pages: entries("[data-text]", "text", false),
    direction: direction.value,
    collection: collection.value,
    ...(changed(summary) && { summary: summary.value }),
  };
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving) return;
  saving = true;
  if (event.submitter.value === "register") {
    if (await call("POST", `${path}/register`, { ...edits(true), reviewed: form.elements.reviewed.checked })) {
      return location.assign(`/review?after=${form.dataset.document}`);
    }
  } else if (await call("PATCH", path, edits(false))) return location.assign(path);
  saving = false;
});

form.addEventListener("focusin", ({ target }) => loupe && target.dataset.field && showSpot(target));
form.addEventListener("input", ({ target }) => target.classList.remove("warn", "bad"));

form.addEventListener("click", async ({ target }) => {
  const row = target.closest("[data-remark]");
  if (!row || target.tagName !== "BUTTON") return;
  const [input, keep] = [row.querySelector("input"), target.value === "keep"];
  if (!(await call("POST", `${path}/remarks/${row.dataset.remark}`, { keep, text: input.value }))) return;
  if (keep) Object.assign(input, { className: "good", defaultValue: input.value });
  else row.remove();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault();
    form.requestSubmit(form.querySelector(".finish button"));
  } else if (event.target.matches("[data-field], .remark input")) {
    event.preventDefault(); // Enter moves on, and never registers by accident
    const stops = [...form.querySelectorAll("[data-field], .remark input, [name=reviewed]")];
    stops[stops.indexOf(event.target) + 1]?.focus();
  }
});

addEventListener("beforeunload", (event) => {
  if (!saving && [...form.querySelectorAll("[data-field], textarea")].some(changed)) event.preventDefault();
});

(form.querySelector("[data-field].bad, [data-field].warn") ?? form.querySelector("[data-field]")).focus();
