// Uses the page as a reader would, and then replaces it with what was seen.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector)[0].textContent;
  const open = (view) => all(`nav [data-view=${view}]`)[0].click();
  const enter = (id, value, event) => Object.assign(all(id)[0], { value }).dispatchEvent(new Event(event));
  const markup = "<img src=x onerror=alert(1)>";
  const seen = [];

  seen.push(`summary: ${text("#shown")}; figure ${text(".figures b")}; ${all(".charts section").length} charts`);

  open("source");
  const cards = all(".finding").length;
  all(".more")[0].click();
  seen.push(`source: ${cards} cards, then ${all(".finding").length}`);

  enter("#search", "UNIT <50>.c code(1);", "input");
  seen.push(`search: ${text("#shown")}; line is text: ${text(".marked").includes(markup)}; ` +
    `name is text: ${text(".finding").includes(markup)}; elements from data: ${all("img").length}`);

  all("#clear")[0].click();
  enter("#pass", "clones", "change");
  seen.push(`pass: ${text("#shown")}`);
  open("clones");
  const rows = all(".grid tr").map((row) => [...row.cells].map((cell) => cell.textContent).join(" "));
  seen.push(`grid: ${rows.join(" / ")}`);

  all("#clear")[0].click();
  open("rewrites");
  const places = text("td");
  all("th button")[1].click();
  seen.push(`most places: ${places}; most runs: ${text("td + td")}`);

  enter("#search", "no such thing", "input");
  seen.push(`nothing: ${text("main")}`);
  document.documentElement.textContent = seen.join("\n");
}
