"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const sources = new Map(report.sources);
const passes = [...new Set(report.findings.map((finding) => finding.pass))].sort();
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const sum = (findings, key) => findings.reduce((total, finding) => total + finding[key], 0);
const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);
// Long lists are drawn in batches of this size, which keeps the page quick.
const BATCH = 100;

// Children that are strings become text nodes, so nothing from the report is read as markup.
function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const { style = {}, ...others } = properties ?? {};
  const node = Object.assign(document.createElement(tag), others);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(style)) node.style.setProperty(key, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const HUES = [215, 160, 35, 275, 100, 330, 190, 55, 245, 10];
const hue = (index) => ({ "--hue": HUES[index % HUES.length] });

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Calls draw for the first items. The button that it returns draws more.
function inBatches(items, draw) {
  let drawn = 0;
  const more = element("button.more", { onclick: drawBatch });
  function drawBatch() {
    items.slice(drawn, (drawn += BATCH)).forEach(draw);
    more.textContent = `Show more (${number(items.length - drawn)} left)`;
    more.hidden = drawn >= items.length;
  }
  drawBatch();
  return more;
}

// The view and the filters live in the address, so that links and the back button work.
const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function go(changes, remember = true) {
  const entries = Object.entries({ ...currentState(), ...changes }).filter(([, value]) => value);
  history[remember ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(entries)}`);
  render();
  scrollTo(0, 0);
}

const link = (text, changes) =>
  element("button.link", { title: text, onclick: () => go({ view: "source", ...changes }) }, text);

function chart(title, findings, key, measure) {
  const rows = [...groupBy(findings, (finding) => finding[key])]
    .map(([name, group]) => ({ name, group, value: measure(group) }))
    .filter((row) => row.value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, 10);
  const segments = (group) =>
    passes.map((pass, index) => {
      const share = measure(group.filter((finding) => finding.pass === pass)) / rows[0].value;
      const style = { ...hue(index), width: `${100 * share}%` };
      return share > 0 && element("span", { title: pass, style });
    });
  const bars = rows.map(({ name, group, value }) =>
    element("div.bar", null,
      link(name, { [key === "function" ? "search" : key]: name }),
      element("div.track", null, segments(group)),
      element("span.number", null, number(value))));
  return bars.length > 0 && element("section", null, element("h2", null, title), bars);
}

function summaryView(findings) {
  const figure = (value, label) =>
    element("section", null, element("b", null, value), element("span.faint", null, label));
  const { solver_microseconds: microseconds = 0, solver_queries: queries = 0 } = report.counters;
  const count = (group) => group.length;
  const notes = Object.entries(report.notes).map(([note, times]) =>
    element("div", null, note, element("span.faint", null, ` (${number(times)}×)`)));
  return [
    report.warning && element("section.warning", null, report.warning),
    element("div.figures", null,
      figure(number(findings.length), `findings in ${number(report.units)} units`),
      figure(number(sum(findings, "instructions")), "instructions saved (estimate)"),
      figure(number(sum(findings, "bytes")), "bytes saved (estimate)"),
      figure(`${(microseconds / 1e6).toFixed(2)} s`, `for the build's ${number(queries)} solver queries`)),
    element("div.charts", null,
      chart("Findings by pass", findings, "pass", count),
      chart("Bytes saved by pass", findings, "pass", (group) => sum(group, "bytes")),
      chart("Files with most findings", findings, "file", count),
      chart("Functions with most findings", findings, "function", count)),
    notes.length > 0 && element("section", null, element("h2", null, "Notes"), notes),
  ];
}

function findingCard(finding) {
  const remarks = [
    finding.function,
    finding.instructions && `instructions saved: ${number(finding.instructions)}`,
    finding.bytes && `bytes saved: ${number(finding.bytes)}`,
    finding.executions && `runs: ${number(finding.executions)}`,
    finding.rewrite && `id ${finding.rewrite}`,
  ];
  return element("div.finding", { style: hue(passes.indexOf(finding.pass)) },
    element("b", null, finding.tag, " "),
    element("span.faint", null, remarks.filter(Boolean).join(" · ")),
    finding.before
      ? [element("pre.before", null, finding.before), element("pre.after", null, finding.after)]
      : element("pre", null, finding.message),
    finding.details &&
      element("details", null, element("summary", null, "Details"), element("pre", null, finding.details)));
}

function sourceView(findings) {
  const context = 6;
  const sorted = findings.toSorted((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1);
  const list = element("div");
  let lastLine = 0;

  function drawLines(section, lines, first, last, marked) {
    for (let line = Math.max(first, lastLine + 1); line <= last; line++) {
      if (lines[line] === undefined && line !== marked) continue;
      if (lastLine > 0 && line > lastLine + 1) section.append(element("hr.gap"));
      section.append(element(line === marked ? "div.line.marked" : "div.line", null,
        element("span.number", null, String(line)), element("span", null, lines[line])));
      lastLine = line;
    }
  }

  const more = inBatches([...sorted.entries()], ([index, finding]) => {
    const { lines, problem } = sources.get(finding.file);
    if (sorted[index - 1]?.file !== finding.file) {
      list.append(element("section", null, element("h2", null, finding.file || "No file"),
        problem && element("p.faint", null, problem)));
      lastLine = 0;
    }
    const next = sorted[index + 1]?.file === finding.file ? sorted[index + 1].line : Infinity;
    drawLines(list.lastChild, lines, finding.line - context, finding.line, finding.line);
    list.lastChild.append(findingCard(finding));
    drawLines(list.lastChild, lines, finding.line + 1, Math.min(finding.line + context, next - 1));
  });
  return [list, more];
}

function rewritesView(findings, { order }) {
  const rewrites = [...groupBy(findings.filter((finding) => finding.rewrite), (finding) => finding.rewrite)]
    .map(([id, group]) => ({ id, example: group[0], places: group.length, runs: sum(group, "executions") }))
    .sort((a, b) => (order === "runs" && b.runs - a.runs) || b.places - a.places);
  if (rewrites.length === 0) return [element("section", null, "No rewrites.")];
  const profiled = rewrites.some((rewrite) => rewrite.runs > 0);
  const heading = (name, value) =>
    element("th.number", null, link(order === value ? `${name} ▾` : name, { view: "rewrites", order: value }));
  const table = element("table", null, element("tr", null,
    heading("Places"), profiled && heading("Runs", "runs"),
    element("th", null, "Example"), element("th", null, "Id")));
  const more = inBatches(rewrites, ({ id, example, places, runs }) =>
    table.append(element("tr", null,
      element("td.number", null, number(places)),
      profiled && element("td.number", null, number(runs)),
      element("td", null, element("code", null, example.message)),
      element("td", null, element("code", null, link(id, { search: id }))))));
  const hint = element("p.faint", null, "For a C file that shows one of these, with a draft match.pd rule: ",
    element("code", null, "superopt report DIR --export ID"));
  return [element("section", null, hint, table), more];
}

// A cloned function is a finding with its name alone, and then one for each variant.
function readClones() {
  const functions = [];
  for (const finding of report.findings.filter(({ tag }) => tag === "PRUNE" || tag === "NOPRUNE")) {
    const [, variant, relation, other] = finding.message.match(/^(\S+) (same as|differs from) ([^\s:]+)/) ?? [];
    if (!variant) {
      functions.push({ finding, findings: [finding], variants: new Map() });
    } else if (functions.length > 0) {
      const { finding: { message: name }, findings, variants } = functions.at(-1);
      const target = (symbol) => symbol.startsWith(`${name}.`) ? symbol.slice(name.length + 1) : symbol;
      if (!variants.has(target(other))) variants.set(target(other), { body: target(other), why: other });
      const body = relation === "same as" ? variants.get(target(other)).body : target(variant);
      variants.set(target(variant), { body, why: finding.message });
      findings.push(finding);
    }
  }
  return functions;
}
const clonedFunctions = readClones();

function clonesView(findings) {
  const wanted = new Set(findings);
  const functions = clonedFunctions.filter((cloned) => cloned.findings.some((finding) => wanted.has(finding)));
  if (functions.length === 0) return [element("section", null, "No functions with target_clones.")];
  const targets = [...new Set(functions.flatMap(({ variants }) => [...variants.keys()]))];
  const table = element("table.grid", null, element("tr", null,
    ["Function", "Verdict", ...targets].map((name) => element("th", null, name))));
  const more = inBatches(functions, ({ finding, variants }) => {
    const bodies = [...new Set([...variants.values()].map(({ body }) => body))];
    const cell = (variant) => {
      if (!variant) return element("td");
      const index = bodies.indexOf(variant.body);
      return element("td.variant", { title: variant.why, style: hue(index) }, String(index + 1));
    };
    table.append(element("tr", null,
      element("td", null, link(finding.function, { search: finding.function, file: finding.file })),
      element("td", null, finding.tag), targets.map((target) => cell(variants.get(target)))));
  });
  const hint = element("p.faint", null,
    "In each row, variants with the same number are the same machine code. Point at one for the reason.");
  return [element("section", null, hint, table), more];
}

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

// Instructions stand in a column. Arcs on the left lie within an iteration, those on the right go on to the next.
function dependenceGraph({ instructions, dependences }) {
  const row = 22, margin = 130, letter = 7.9, longest = 70;
  const labels = instructions.map((text, index) => `${index}: ${text}`.slice(0, longest));
  const right = margin + 12 + letter * Math.max(...labels.map((label) => label.length));
  const middle = (index) => (index + 0.5) * row;
  const arcs = dependences.map((text) => {
    const [from, , to, kind, medium, , , ...marks] = text.split(" ");
    const [x, side] = marks.includes("carried") ? [right, 1] : [margin, -1];
    const bulge = x + side * Math.min(18 + 14 * Math.abs(to - from), 1.3 * margin);
    const [start, end] = [middle(+from) + 4, middle(+to) - 4];
    const style = marks.includes("deciding") ? "deciding"
      : kind === "true" && medium !== "possible-memory" ? "binding" : "weak";
    const d = `M${x} ${start}C${bulge} ${start} ${bulge} ${end} ${x} ${end}m${6 * side} -3L${x} ${end}l${6 * side} 3`;
    return shape("path", { d, class: style }, shape("title", {}, text));
  });
  return shape("svg", { class: "graph", width: right + margin, height: instructions.length * row }, ...arcs,
    ...labels.map((label, index) => shape("text", { x: margin + 6, y: middle(index) + 4 }, label)));
}

function loopsView(findings, { file, search }) {
  const graphs = report.graphs.filter((graph) => (!file || graph.file === file) &&
    wordsOf(search).every((word) => [graph.function, graph.file, graph.bound].join("\n").toLowerCase().includes(word)));
  if (graphs.length === 0) return [element("section", null, "No loops.")];
  const list = element("section", null, element("p.faint", null,
    "Dependences among each loop's final instructions. Red marks the longest recurrence, and dashes those that " +
    "a processor need not wait for. Arcs on the right reach into the next iteration."));
  const more = inBatches(graphs, (graph, index) => {
    const ontoggle = ({ target }) => target.childElementCount === 1 && target.append(dependenceGraph(graph));
    const card = element("details.loop", { ontoggle, open: index === 0 }, element("summary", null,
      element("b", null, graph.function), ` ${graph.file}:${graph.line} · ${graph.message}`));
    list.append(card);
    if (card.open) ontoggle({ target: card });
  });
  return [list, more];
}

// Each point of `progress` is the number of candidates tried, and the best cost as a share of stock's.
function progressPlot({ progress, candidates }) {
  const width = 520, height = 110, left = 60, top = 10;
  const points = progress.map((point) => point.split(" ").map(Number));
  const best = points.at(-1)[1];
  const x = (tried) => left + width * tried / Math.max(candidates, 1);
  const y = (cost) => top + height * (1 - cost) / Math.max(1 - best, 0.001);
  const steps = points.map(([tried, cost]) => `H${x(tried)}V${y(cost)}`).join("");
  const label = (text, at) => shape("text", { ...at, "text-anchor": "end" }, text);
  return shape("svg", { class: "graph", width: left + width + 10, height: top + height + 30 },
    shape("path", { class: "weak", d: `M${left} ${top}V${top + height}H${left + width}` }),
    shape("path", { class: "progress", d: `M${left} ${top}${steps}H${left + width}` }),
    label("100%", { x: left - 6, y: top + 5 }),
    label(`${(100 * best).toFixed(1)}%`, { x: left - 6, y: top + height + 5 }),
    label(`${number(candidates)} candidates`, { x: left + width, y: top + height + 22 }));
}

function tuningView(findings) {
  const gain = ({ progress }) => Number(progress.at(-1).split(" ")[1]);
  const searches = findings.filter((finding) => finding.progress.length > 0 && gain(finding) < 1)
    .sort((a, b) => b.bytes - a.bytes || gain(a) - gain(b));
  if (searches.length === 0) return [element("section", null, "No search by superopt tune gained anything.")];
  const list = element("section", null,
    element("p.faint", null, "The best candidate's cost as each search went on, against no plan."));
  return [list, inBatches(searches, (finding) => list.append(element("div.loop", null,
    element("b", null, finding.function), ` ${finding.file}:${finding.line} · ${finding.message}`,
    progressPlot(finding), element("pre", null, finding.details))))];
}

const views = new Map([
  ["summary", summaryView], ["source", sourceView], ["rewrites", rewritesView], ["clones", clonesView],
  ["loops", loopsView], ["tuning", tuningView],
]);

function searchText(finding) {
  const code = sources.get(finding.file).lines[finding.line];
  return (finding.text ??= [finding.tag, finding.function, finding.file, finding.message, finding.rewrite, code]
    .join("\n").toLowerCase());
}

function render() {
  const state = { search: "", pass: "", file: "", ...currentState() };
  const view = views.has(state.view) ? state.view : "summary";
  for (const id of ["search", "pass", "file"]) if (byId(id).value !== state[id]) byId(id).value = state[id];
  for (const button of document.querySelectorAll("nav button"))
    button.setAttribute("aria-current", button.dataset.view === view);

  const words = wordsOf(state.search);
  const findings = report.findings.filter((finding) =>
    (!state.pass || finding.pass === state.pass) && (!state.file || finding.file === state.file) &&
    words.every((word) => searchText(finding).includes(word)));
  byId("shown").textContent = `${number(findings.length)} of ${number(report.findings.length)}`;
  const content = findings.length > 0 || view === "summary" || view === "loops"
    ? views.get(view)(findings, state)
    : [element("section", null, "No findings match.")];
  byId("view").replaceChildren(...content.filter(Boolean));
}

for (const [id, all, names] of [["pass", "All passes", passes], ["file", "All files", [...sources.keys()]]]) {
  byId(id).append(new Option(all, ""), ...names.filter(Boolean).map((name) => new Option(name, name)));
  byId(id).onchange = () => go({ [id]: byId(id).value });
}
byId("search").oninput = () => go({ search: byId("search").value }, false);
byId("clear").onclick = () => go({ search: "", pass: "", file: "" });
for (const button of document.querySelectorAll("nav button"))
  button.onclick = () => go({ view: button.dataset.view });
addEventListener("popstate", render);
render();
