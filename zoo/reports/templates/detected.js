const PAGE_SIZE = 200;
const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((x) => [x.id, x]));
const count = (number) => number.toLocaleString("en");

const posts = [...page.posts.rows].map((row) => ({
  row,
  score: Number(row.dataset.score),
  rounded: row.querySelector(".score")?.textContent,
  texts: [...row.querySelectorAll("td:first-child, .text, .verdict")].map((x) => searchable(x.textContent)),
}));
const unread = posts.filter((post) => post.row.querySelector(".unread"));

// Under an attribute, a post has that attribute's score.
const found = new Map();
for (const post of posts) {
  for (const { dataset, lastChild } of post.row.querySelectorAll("[data-finding]")) {
    if (!found.has(dataset.finding)) found.set(dataset.finding, []);
    found.get(dataset.finding).push({ ...post, score: Number(dataset.score), rounded: lastChild.textContent });
  }
}
const groups = [
  { name: "posts", posts },
  { name: "flagged", posts: posts.filter((post) => "flagged" in post.row.dataset) },
  ...(unread.length ? [{ name: "unread", posts: unread }] : []),
  ...[...found].map(([name, posts]) => ({ name, posts, measure: name })).sort((a, b) => b.posts.length - a.posts.length),
];
page.counts.textContent = groups.map(({ name, posts }) => `${name}: ${count(posts.length)}`).join(" · ");
page.finding.append(...groups.map(({ name }, index) => new Option(index ? name : "all posts", index)));

function show(chosen, limit) {
  const shown = chosen.slice(0, limit);
  for (const { row, rounded } of shown) row.querySelector(".score")?.replaceChildren(rounded);
  page.posts.replaceChildren(...shown.map((post) => post.row));
  page.shown.textContent = `Showing ${count(shown.length)} of ${count(chosen.length)}`;
  page.more.hidden = chosen.length <= limit;
  page.more.onclick = () => show(chosen, limit + PAGE_SIZE);
}

follow(page.controls, () => {
  const group = groups[page.finding.selectedIndex];
  const wanted = searchable(page.search.value);
  const chosen = group.posts.filter((post) => post.texts.some((text) => text.includes(wanted)));
  if (page.order.value === "score") chosen.sort((a, b) => b.score - a.score);
  page.measure.textContent = group.measure ?? "Score";
  show(chosen, PAGE_SIZE);
});
page.caution.hidden = !unread.length;
page.controls.hidden = false;
page.posts.classList.remove("loading");
